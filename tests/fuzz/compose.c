#include "tests/fuzz/compose.h"

#include "base/text.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_ITEMS = 5 };

static void note(Heard *heard, HeardKind kind, const char *word) {
    size_t size = sizeof heard->words[kind][0];
    if (!word || strcmp(word, heard->words[kind][0]) == 0)
        return;
    memmove(heard->words[kind] + 1, heard->words[kind], sizeof heard->words[kind] - size);
    text_copy(heard->words[kind][0], size, word);
}

void heard_note(Heard *heard, const Message *reply) {
    if (reply->type == MSG_WELCOME) {
        note(heard, HEARD_SESSION, reply->welcome.session);
    } else if (reply->type == MSG_ROOM) {
        note(heard, HEARD_ROOM, reply->room.code);
    } else if (reply->type == MSG_RESULTS) {
        note(heard, HEARD_RUN, reply->results.run);
        note(heard, HEARD_MAZE, reply->results.maze);
    } else if (reply->type == MSG_EVENT_CREATED) {
        note(heard, HEARD_EVENT, reply->event_created.id);
        for (uint32_t i = 0; i < reply->event_created.invitations_count; i++)
            note(heard, HEARD_INVITATION, reply->event_created.invitations[i].code);
    }
}

/* By the name of the field. */
static const char *const HEARD_FIELDS[][2] = {
    [HEARD_ROOM] = {"code", "room"},
    [HEARD_EVENT] = {"event", "qualifier"},
    [HEARD_RUN] = {"run", "run"},
    [HEARD_SESSION] = {"session", "session"},
    [HEARD_INVITATION] = {"invitation", "invitation"},
    [HEARD_MAZE] = {"id", "id"},
};

static const char *const WORDS[][9] = {
    {"name", "Ann", "Bob", "Cy", "Zoë", "ANN", "Ann 2", "Guest", "Dee"},
    {"token", "the-token-of-Ann", "the-token-of-Bob", "the-token-of-Cy-"},
    {"admin_token", ADMIN_TOKEN},
    {"mode", "race", "coop", "solo", "ruins"},
    {"preset", "easy", "normal", "ruins-1", "ruins-3"},
    {"algorithm", "backtracker", "prim", "wilson", "kruskal", "eller", "division", "mixed"},
    {"ends", "corners", "random", "farthest"},
    {"role", "explorer", "navigator", "organiser", "admin"},
    {"open", "silver", "amber", "violet", "red"},
    {"verb", "press", "dig", "lure"},
    {"stone", "red", "blue", "green", "silver", "amber", "violet"},
    {"address", "192.0.2.1", "127.0.0.1", "2001:db8::1"},
    {"day", "2024-10-04", "2024-10-03", "today"},
    {"text", "hello", "go north 2, east", "where are you?", "stop", "press red", "dig",
     "at the clock; exits n, e is a hole", "2 sun. Shall I dig?"},
};

typedef struct {
    Script *script;
    const Heard *heard;
    Pool *pool;
} Composer;

static char *take_bytes(const Composer *composer, size_t *length) {
    *length = script_choose(composer->script, 256);
    const uint8_t *bytes = script_take(composer->script, length);
    return memcpy(pool_array(composer->pool, *length + 1, 1), bytes, *length);
}

/* The longest that the field allows, to fill every buffer that it is copied to. */
static const char *longest_text(const Composer *composer, const Field *field) {
    char *text = pool_array(composer->pool, field->limit + 1, 1);
    return memset(text, 'w', field->limit);
}

static const char *choose_text(const Composer *composer, const Field *field) {
    uint32_t choice = script_choose(composer->script, 32);
    size_t length;
    if (choice >= 30)
        return choice == 30 ? take_bytes(composer, &length) : longest_text(composer, field);
    for (size_t kind = 0; kind < HEARD_KINDS; kind++)
        if (!strcmp(field->name, HEARD_FIELDS[kind][0]) ||
            !strcmp(field->name, HEARD_FIELDS[kind][1]))
            return composer->heard->words[kind][choice % COUNT_OF(composer->heard->words[0])];
    for (size_t row = 0; row < COUNT_OF(WORDS); row++) {
        const char *word = WORDS[row][1 + choice % (COUNT_OF(WORDS[0]) - 1)];
        if (strcmp(field->name, WORDS[row][0]) == 0)
            return word ? word : WORDS[row][1];
    }
    return choice % 2 ? "" : "word";
}

/* Mostly small, which also keeps mazes small. */
static uint32_t choose_number(const Composer *composer, const Field *field) {
    static const uint32_t EDGES[] = {60, 100, 256, 400, 1000, 86400, INT32_MAX, UINT32_MAX};
    bool is_date = !strcmp(field->name, "opens") || !strcmp(field->name, "closes") ||
                   !strcmp(field->name, "heats");
    uint32_t choice = script_choose(composer->script, 16);
    uint32_t number = choice < 14    ? choice
                      : choice == 14 ? script_choose(composer->script, 256) * 10
                                     : SCRIPT_PICK(composer->script, EDGES);
    number += is_date ? composer->heard->date : 0;
    return field->kind == FIELD_LIST ? number : min_u32(number, field->limit);
}

static void fill_record(const Composer *composer, const Record *record, char *base);

static const void *choose_items(const Composer *composer, const Field *field, uint32_t count) {
    size_t size = field_item_size(field);
    char *items = pool_array(composer->pool, count, size);
    for (uint32_t i = 0; i < count; i++) {
        if (field->record)
            fill_record(composer, field->record, items + i * size);
        else
            memcpy(items + i * size, &(uint32_t){choose_number(composer, field)}, size);
    }
    return items;
}

static void fill_field(const Composer *composer, const Field *field, char *base) {
    void *member = base + field->offset;
    const void *pointer = NULL;
    size_t count = 0;
    switch (field->kind) {
    case FIELD_NUMBER:
        *(uint32_t *)member = choose_number(composer, field);
        return;
    case FIELD_MAYBE_NUMBER:
        *(Optional *)member = some(choose_number(composer, field));
        return;
    case FIELD_REAL:
        *(double *)member = script_choose(composer->script, 256) / 3.0 - 25;
        return;
    case FIELD_FLAG:
        *(bool *)member = script_choose(composer->script, 2);
        return;
    case FIELD_MAYBE_FLAG:
    case FIELD_WORDS:
        *(Optional *)member = some(script_choose(composer->script, 2));
        return;
    case FIELD_WORD:
        *(uint32_t *)member = script_choose(composer->script, field->limit);
        return;
    case FIELD_RECORD:
        fill_record(composer, field->record, member);
        return;
    case FIELD_TEXT:
        pointer = choose_text(composer, field);
        break;
    case FIELD_BYTES:
        pointer = take_bytes(composer, &count);
        break;
    case FIELD_MAYBE_RECORD:
        pointer = choose_items(composer, field, 1);
        break;
    case FIELD_LIST:
        count = script_choose(composer->script, min_u32(field->limit, MOST_ITEMS) + 1);
        pointer = choose_items(composer, field, (uint32_t)count);
        break;
    }
    memcpy(member, &pointer, sizeof pointer);
    if (field->count_offset)
        memcpy(base + field->count_offset, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
}

/* A few fields are chosen by number. A coin for each would seldom give a sound request. */
static void fill_some(const Composer *composer, const Record *record, char *base) {
    for (uint32_t i = record->field_count ? script_choose(composer->script, 6) : 0; i > 0; i--)
        fill_field(composer, &record->fields[script_choose(composer->script, record->field_count)],
                   base);
}

static void fill_record(const Composer *composer, const Record *record, char *base) {
    for (size_t i = 0; i < record->field_count; i++)
        if (record->fields[i].presence == REQUIRED)
            fill_field(composer, &record->fields[i], base);
    fill_some(composer, record, base);
}

Message compose_any(Script *script, const Heard *heard, Pool *pool) {
    Message message;
    memset(&message, 0, sizeof message);
    message.type = script_choose(script, MSG_COUNT);
    while (!(MESSAGE_SCHEMAS[message.type].recipients & TO_SERVER))
        message.type = (message.type + 1) % MSG_COUNT;
    fill_record(&(Composer){script, heard, pool}, MESSAGE_SCHEMAS[message.type].body,
                (char *)&message + MESSAGE_BODY_OFFSET);
    return message;
}

static SettingsPatch quick_game(const char *mode, uint32_t side, uint32_t fog) {
    return (SettingsPatch){
        .mode = mode,
        .maze = {.width = some(side), .height = some(side)},
        .countdown_s = some(1),
        .fog = some(fog),
    };
}

static Message event_of(EventPlan plan, Date now) {
    plan.name = "Cup";
    plan.opens = now;
    plan.bots = true;
    plan.settings = quick_game(NULL, 3, 0);
    return (Message){MSG_EVENT_CREATE, .plan = plan};
}

Message compose_usual(Script *script, const Heard *heard, Pool *pool) {
    static const RosterEntry NAMES[] = {{"Ann"}, {"Bob"}, {"Cy"}};
    static const uint32_t POINTS[] = {3, 1};
    const char *room = heard->words[HEARD_ROOM][0], *event = heard->words[HEARD_EVENT][0];
    Date now = heard->date, heats[] = {now + 5, now + 20};
    /* Seeds name these by position, from '0', so add only at the end. */
    const Message usual[] = {
        {MSG_HELLO, .hello = {PROTOCOL_VERSION, .admin_token = ADMIN_TOKEN}},
        {MSG_CREATE, .settings = quick_game("race", 3, 0)},
        {MSG_CREATE, .settings = quick_game("race", 4, 1)},
        {MSG_CREATE, .settings = quick_game("solo", 4, 0)},
        {MSG_CREATE, .settings = quick_game("coop", 6, 0)},
        {MSG_JOIN, .join = {room}},
        {MSG_JOIN, .join = {room, .spectate = true}},
        {MSG_READY, .ready = {true}},
        {MSG_EVENT_PLAY, .event_request = {event}},
        {MSG_EVENT_WATCH, .event_request = {event}},
        {MSG_EVENT_ROSTER, .roster = {.names = NAMES, .names_count = COUNT_OF(NAMES)}},
        event_of((EventPlan){.format = EVENT_TIME_ATTACK,
                             .closes = some(now + 60),
                             .mazes = 1,
                             .attempts = 2,
                             .same_maze = true},
                 now),
        event_of((EventPlan){.format = EVENT_HEATS,
                             .heats = pool_copy(pool, heats, sizeof heats),
                             .heats_count = COUNT_OF(heats),
                             .points = POINTS,
                             .points_count = COUNT_OF(POINTS),
                             .check_in_s = 10,
                             .spectator_delay_s = some(1)},
                 now),
        event_of((EventPlan){.format = EVENT_KNOCKOUT,
                             .has_roster = true,
                             .best_of = 1,
                             .no_show_s = 10,
                             .spectator_delay_s = some(0)},
                 now),
        {MSG_EVENT_CLOSE, .event_request = {event}},
        {MSG_GET_EVENT, .event_request = {event}},
        {MSG_GET_EVENT_LOG, .event_request = {event}},
        {MSG_EVENT_DISQUALIFY,
         .event_request = {event, .run = heard->words[HEARD_RUN][0], .reason = "why"}},
        {MSG_GET_REPLAY, .get_replay = {heard->words[HEARD_RUN][0]}},
        {MSG_CREATE, .settings = {.daily = some(true)}},
        {MSG_CREATE, .settings = {.average = some(true)}},
        {MSG_CREATE, .settings = quick_game("ruins", 8, 0)},
        {MSG_EVENT_ADD, .event_request = {event, .name = "Dee"}},
        {MSG_EVENT_WITHDRAW, .event_request = {event, .name = "Bob"}},
        {MSG_EVENT_AWARD, .event_request = {event, .name = "Ann", .reason = "why"}},
        {MSG_EVENT_REPLAY, .event_request = {event, .match = "Ann", .reason = "why"}},
        {MSG_EVENT_PAUSE, .event_request = {event, .match = "Ann"}},
        {MSG_EVENT_RESUME, .event_request = {event, .match = "Ann"}},
        {MSG_EVENT_EDIT, .event_edit = {event, event_of((EventPlan){.format = EVENT_KNOCKOUT,
                                                                    .has_roster = true,
                                                                    .best_of = 3,
                                                                    .no_show_s = 10},
                                                        now)
                                                   .plan}},
        {MSG_EVENT_DELETE, .event_request = {event}},
    };
    Message message = SCRIPT_PICK(script, usual);
    fill_some(&(Composer){script, heard, pool}, MESSAGE_SCHEMAS[message.type].body,
              (char *)&message + MESSAGE_BODY_OFFSET);
    return message;
}
