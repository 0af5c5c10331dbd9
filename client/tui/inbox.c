/* What the server's messages mean for the screens. The client has already taken them in. */
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "client/tui/app.h"

enum { GUEST_NOTICE_MS = 15000 };

bool message_answers(const Message *message, MessageType request, MessageType answer) {
    if (message->type != MSG_ERROR)
        return message->type == answer;
    return message->error.about && strcmp(message->error.about, MESSAGE_SCHEMAS[request].name) == 0;
}

static bool is_about_entry(const App *app, const Error *error) {
    return app->options->has_entry && error->about &&
           strcmp(error->about, MESSAGE_SCHEMAS[app->options->entry.type].name) == 0;
}

static void take_error(App *app, const Error *error) {
    bool needs_password = error_code_named(error->code) == ERROR_PASSWORD_NEEDED;
    bool typed_wrong = error_code_named(error->code) == ERROR_WRONG_PASSWORD &&
                       (app->has_entered || !app->options->entry.join.password);
    if (needs_password || typed_wrong)
        app_ask(app, PROMPT_SECRET,
                needs_password ? "Password:" : "Wrong password. Again:", PASSWORD_MAX_BYTES,
                app_join);
    else if (!app->has_entered && !app->lobby.asked_at && is_about_entry(app, error))
        client_fail(&app->client, error->message);
    else if (!error->seq.set) /* A refused step shows as the racer's true position. */
        app_toast(app, error->message);
}

/* Our own room waits for as many racers as it began with, and some may have been kicked since. */
static bool waits_in_vain(const RoomInfo *room) {
    bool all_ready = room->seats_count > 0;
    for (uint32_t i = 0; i < room->seats_count; i++)
        all_ready &= room->seats[i].ready;
    return all_ready && room->round > 0 && room->seats_count < room->settings.players.value &&
           (room->phase == PHASE_LOBBY || room->phase == PHASE_RESULTS);
}

static void take_room(App *app, const RoomInfo *room) {
    bool first = !app->has_entered;
    app->has_entered = true;
    if (app->host && app->host != room->host && client_is_host(&app->client))
        chat_add_news(&app->chat, "You are the host now.");
    app->host = room->host;
    if (client_seat(&app->client) &&
        (room->phase == PHASE_PREPARING || room->phase == PHASE_COUNTDOWN))
        app_close_all(app);
    /* Someone who stays on the results never sees the room screen's warning. */
    if (room->seed_chosen && !app->seed_chosen && client_results(&app->client) &&
        !client_is_host(&app->client))
        app_toast(app, "the host chose the seed of the next maze, and may know it");
    app->seed_chosen = room->seed_chosen;
    if (app->options->local && waits_in_vain(room))
        app_send(app, (Message){MSG_START});
    if (!first || !app->options->local)
        return;
    app_toggle_ready(app);
    for (size_t i = 0; i < app->options->bot_count; i++)
        bot_group_add(&app->bot_group, room, app->options->bots[i]);
}

static void take_go(App *app) {
    if (app->client.race.resumed || app->client.coop.resumed)
        return;
    memset(&app->coop, 0, sizeof app->coop);
    app->coop.marker = NO_CELL;
    if (app->client.coop.active)
        app->chat.count = 0; /* The last game's directions would mislead. */
    steering_reset(&app->steering);
    memset(&app->race, 0, sizeof app->race);
    app->race.followed = NO_RACER;
    if (!client_is_playing(&app->client))
        return;
    app->help.open = false;
    app_close_all(app);
    /* A half-typed line stays open, or the rest of it would be taken for commands. */
    if (app->prompt.text[0] == '\0')
        app->prompt = (Prompt){0};
}

/* The marker jumps to an explorer who shows, unless a way is being drawn with it. */
static void take_journey(App *app) {
    Cell explorer = app->client.coop.explorer;
    if (explorer != NO_CELL && app->coop.draft.count == 0)
        app->coop.marker = explorer;
}

static void take_results(App *app, const Results *results) {
    saving_write_farewell(app, results);
    if (app->prompt.kind == PROMPT_YES_OR_NO ||
        (app->client.coop.active && app->prompt.on_answer != app_say))
        app->prompt = (Prompt){0}; /* It was about the race. */
    /* The rest of an explorer's half-typed line would be taken for keys. */
    const char *typed = app->coop.line.text;
    if (*typed && app->client.coop.active) {
        app_ask(app, PROMPT_TEXT, "Say:", CHAT_MAX_BYTES, app_say);
        text_copy(app->prompt.text, sizeof app->prompt.text,
                  strncasecmp(typed, "say ", 4) == 0 ? typed + 4 : typed);
        app->coop.line = (Prompt){0};
    }
}

static void take_left(App *app, const Notice *reason) {
    bot_group_dismiss(&app->bot_group);
    app->chat.count = 0;
    app->host = 0;
    app->prompt = (Prompt){0};
    memset(&app->room, 0, sizeof app->room);
    app->lobby.asked_at = 0;
    if (app->options->local)
        client_fail(&app->client, reason->message);
    else if (error_code_named(reason->code) != ERROR_LEFT && !app->events.news.text[0])
        app_toast(app, reason->message);
}

static void take_notice(App *app, const Notice *notice) {
    if (app->options->local && client_room(&app->client)->round == 1 &&
        error_code_named(notice->code) == ERROR_NO_MAZE)
        client_fail(&app->client, notice->message); /* The command line asked for too much. */
    chat_add_news(&app->chat, notice->message);
    app_toast(app, notice->message);
}

static void tell_guest(App *app) {
    const Client *client = &app->client;
    const TuiOptions *options = app->options;
    bool only_watches = options->entry.type == MSG_EVENT_WATCH ||
                        (options->entry.type == MSG_JOIN && options->entry.join.spectate);
    if (!client->is_guest || only_watches || app->guest_notice.text[0])
        return;
    const char *usual =
        options->name[0] ? "this server keeps no record of that name" : "you gave no name";
    problem_set(&app->guest_notice,
                "You are the guest %s, and unranked: %s. Choose a name with --name NAME, or bring "
                "yours with mazerace identity.",
                client->name, client->why_guest.text[0] ? client->why_guest.text : usual);
    app->guest_notice_until = client->now + GUEST_NOTICE_MS;
}

void inbox_take(void *owner, Message *message) {
    App *app = owner;
    if (trial_take(app, message) || records_take(app, message) || events_take(app, message))
        return;
    switch (message->type) {
    case MSG_WELCOME:
        tell_guest(app);
        if (!app->has_entered && app->options->has_entry && !message->welcome.room)
            client_send(&app->client, &app->options->entry);
        break;
    case MSG_ERROR:
        take_error(app, &message->error);
        break;
    case MSG_NOTICE:
        if (client_room(&app->client))
            take_notice(app, &message->notice);
        break;
    case MSG_ROOMS:
        message_keep(&app->lobby.rooms, message);
        break;
    case MSG_ROOM:
        take_room(app, &message->room);
        break;
    case MSG_LEFT:
        take_left(app, &message->notice);
        break;
    case MSG_GO:
    case MSG_QUEST:
        take_go(app);
        break;
    case MSG_SCENE:
        transcript_add_scene(&app->coop.transcript, &message->scene);
        explorer_report_if_due(app);
        break;
    case MSG_JOURNEY:
        take_journey(app);
        break;
    case MSG_RESULTS:
        take_results(app, &message->results);
        break;
    case MSG_CHAT:
        chat_add(&app->chat, &message->chat, client_room(&app->client), app->client.now);
        break;
    case MSG_ANNOUNCEMENT:
        announcement_set(&app->announcement, message->say.text, app->client.now);
        if (client_room(&app->client))
            chat_add_news(&app->chat, app->announcement.text);
        break;
    default:
        break;
    }
}
