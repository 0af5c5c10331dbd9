/* mazerace event show: one event's standings, with its heats or its bracket. */
#include <string.h>

#include "client/commands/event.h"
#include "client/core/event_words.h"
#include "protocol/bundle.h"

typedef struct {
    TableFormat format;
    Message request;
    json_t *rows;
} Showing;

static json_t *describe_row(const StandingRow *row, const EventPage *page) {
    bool own = page->own_count > 0 && strcmp(page->own->name, row->name) == 0;
    row = own ? page->own : row;
    json_t *object = record_to_json(STANDING_SCHEMA.body, row);
    json_object_update_new(object, json_pack("{so so so sb}", "place", json_optional(row->place),
                                             "total_ms", json_optional(row->total_ms), "total",
                                             json_duration(row->total_ms), "own", own));
    return object;
}

/* A column for each maze or heat. The rows get members to match. */
static void add_stage_columns(Column *columns, const EventPage *page, json_t *rows, Pool *pool) {
    bool has_heats = page->plan.format == EVENT_HEATS;
    for (uint32_t stage = 0; stage < (has_heats ? page->heats_count : page->plan.mazes); stage++) {
        char text[3][24];
        snprintf(text[0], sizeof text[0], "%s_%u", has_heats ? "heat" : "maze", stage + 1);
        snprintf(text[1], sizeof text[1], "%s %u", has_heats ? "Heat" : "Maze", stage + 1);
        snprintf(text[2], sizeof text[2], "%s_%u_ms", has_heats ? "heat" : "maze", stage + 1);
        *columns++ = (Column){pool_text(pool, text[0]), pool_text(pool, text[1]), true};
        *columns++ = (Column){pool_text(pool, text[2])};
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_t *row = json_array_get(rows, i);
            json_t *time =
                json_object_get(json_array_get(json_object_get(row, "stages"), stage), "time_ms");
            if (!time)
                continue;
            json_object_set_new(row, text[0],
                                json_duration(some((uint32_t)json_integer_value(time))));
            json_object_set(row, text[2], time);
        }
    }
}

static void print_standings(const EventPage *page, json_t *rows, TableFormat format) {
    enum { FIXED = 8 };
    bool is_knockout = page->plan.format == EVENT_KNOCKOUT;
    Column columns[FIXED + 2 * MAX_STAGES + 1] = {
        {"place", "#", true},
        {"name", "Name"},
        {"points", is_knockout ? "Wins" : "Points", true},
        {"total", "Total", true},
        {"total_ms"},
        {"finishes"},
        {"attempts", page->plan.format == EVENT_TIME_ATTACK ? "Attempts" : "Races", true},
        {"note", "Note"},
    };
    Pool pool = {0};
    add_stage_columns(columns + FIXED, page, rows, &pool);
    table_print(columns, rows, format);
    pool_free(&pool);
}

static json_t *describe_side(const MatchInfo *match, uint32_t index) {
    const MatchSide *side = index < match->sides_count ? &match->sides[index] : &(MatchSide){0};
    if (!side->name)
        return json_string(match->round == 0 ? "(bye)" : "?");
    return json_sprintf("%s (%u)", side->name, side->seed.value);
}

static json_t *describe_outcome(const MatchInfo *match) {
    if (match->winner.set && match->winner.value < match->sides_count &&
        match->sides[match->winner.value].name)
        return json_sprintf("%s%s", match->sides[match->winner.value].name,
                            match->walkover ? ", by walkover" : "");
    if (match->due.set)
        return json_sprintf("to play by %s UTC", date_minute(match->due.value).text);
    return json_string(match->live ? "being played" : "");
}

static void print_bracket(const EventPage *page) {
    static const Column COLUMNS[] = {{"title", "Match"},    {"one", "Player (seed)"},
                                     {"score", "Games"},    {"other", "Player (seed)"},
                                     {"outcome", "Winner"}, {0}};
    json_t *rows = json_array();
    for (const MatchInfo *match = page->matches; match < page->matches + page->matches_count;
         match++) {
        bool has_both = match->sides_count == 2 && match->sides[0].name && match->sides[1].name;
        json_array_append_new(
            rows,
            json_pack("{ss so so so so}", "title", match->title, "one", describe_side(match, 0),
                      "other", describe_side(match, 1), "outcome", describe_outcome(match), "score",
                      has_both ? json_sprintf("%u - %u", match->sides[0].wins, match->sides[1].wins)
                               : json_null()));
    }
    if (page->matches_count > 0)
        putchar('\n');
    table_print(COLUMNS, rows, FORMAT_TABLE);
    json_decref(rows);
}

static void print_for_people(const EventPage *page, json_t *rows, Date now) {
    event_print_plan(&page->plan, page->summary.closes);
    printf("Order    %s\nState    %s\n", event_tie_break_words(&page->plan),
           event_time_words(&page->summary, now).text);
    for (uint32_t i = 0; i < page->heats_count; i++)
        printf("Heat %-3u %s UTC%s\n", i + 1, date_minute(page->heats[i].starts).text,
               page->heats[i].over ? ", over" : "");
    printf("\nID          %s\nCommitment  %s\n", page->summary.id, page->commitment);
    printf("Secret      %s\n\n", page->secret ? page->secret : "revealed at the close");
    if (page->summary.entrants == 0)
        puts("Nobody has entered yet.");
    print_standings(page, rows, FORMAT_TABLE);
    print_bracket(page);
}

static void print_for_programs(const EventPage *page, json_t *rows) {
    const EventSummary *summary = &page->summary;
    json_t *whole = record_to_json(MESSAGE_SCHEMAS[MSG_EVENT].body, page);
    json_t *report = json_pack(
        "{ss ss ss ss so so ss ss* sb sO sO sO sO}", "id", summary->id, "name", summary->name,
        "format", EVENT_FORMAT_NAMES[summary->format], "state", EVENT_STATE_NAMES[summary->state],
        "opens", json_date(some(summary->opens)), "closes", json_date(summary->closes),
        "commitment", page->commitment, "secret", page->secret, "hidden", page->hidden, "settings",
        json_object_get(whole, "plan"), "standings", rows, "heats", json_object_get(whole, "heats"),
        "matches", json_object_get(whole, "matches"));
    json_print(report);
    json_decref(report);
    json_decref(whole);
}

static bool take_page(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    Showing *showing = owner;
    const EventPage *page = &answer->event;
    for (uint32_t i = 0; i < page->standings_count; i++)
        json_array_append_new(showing->rows, describe_row(&page->standings[i], page));
    showing->request.about.offset = some((uint32_t)json_array_size(showing->rows));
    if (page->standings_count > 0 && json_array_size(showing->rows) < page->summary.entrants)
        inquiry_ask(client, &showing->request);
    else if (showing->format == FORMAT_JSON)
        print_for_programs(page, showing->rows);
    else if (showing->format == FORMAT_CSV)
        print_standings(page, showing->rows, FORMAT_CSV);
    else
        print_for_people(page, showing->rows, client_date(client));
    return true;
}

static CommandStatus show(const Arguments *arguments, Problem *problem) {
    char asker[NAME_SIZE];
    Showing showing = {0};
    Inquiry inquiry = {.answer = MSG_EVENT, .on_answer = take_page, .owner = &showing};
    if (!event_read_request(arguments, MSG_GET_EVENT, asker, &inquiry, problem) ||
        !table_read_format(arguments, &showing.format, problem))
        return COMMAND_MISUSED;
    showing.request = inquiry.request;
    showing.rows = json_array();
    bool done = inquiry_run(&inquiry, problem);
    json_decref(showing.rows);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

const Command EVENT_SHOW = {
    .name = "show",
    .brief = "show an event's standings, or export them",
    .usage =
        {.synopsis = "mazerace event show SERVER ID [--format table|json|csv]",
         .summary =
             "Shows the settings, the commitment and the standings; after the close, the secret.\n"
             "Its organiser also sees times that are hidden.",
         .operands = {"SERVER", "ID"},
         .groups = {&FORMAT_FLAGS, &ASKER_FLAGS},
         .examples = "  mazerace event show localhost 7k2m9xq4 --format csv > results.csv"},
    .run = show,
};
