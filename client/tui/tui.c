/* Ties the app to the loop: the server's messages, the terminal's keys, and when to draw. */
#include "client/tui/tui.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/io/identities.h"
#include "client/tui/app.h"

static bool is_about_entry(const App *app, const Error *error) {
    return app->options->has_entry && error->about &&
           strcmp(error->about, MESSAGE_SCHEMAS[app->options->entry.type].name) == 0;
}

static void take_error(App *app, const Error *error) {
    bool needs_password = strcmp(error->code, "password_needed") == 0;
    bool typed_wrong = strcmp(error->code, "wrong_password") == 0 &&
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
        crew_add(&app->crew, room, app->options->bots[i]);
}

static void take_go(App *app) {
    if (app->client.race.resumed || app->client.expedition.resumed)
        return;
    memset(&app->coop, 0, sizeof app->coop);
    app->coop.marker = NO_CELL;
    if (app->client.expedition.active)
        app->chat.count = 0; /* The last game's directions would mislead. */
    steering_reset(&app->steering);
    memset(&app->race, 0, sizeof app->race);
    app->race.followed = NO_RACER;
    if (!client_is_playing(&app->client))
        return;
    app->help.open = false;
    /* A half-typed line stays open, or the rest of it would be taken for commands. */
    if (app->prompt.text[0] == '\0')
        app->prompt = (Prompt){0};
}

/* The marker jumps to an explorer who shows, unless a way is being drawn with it. */
static void take_journey(App *app) {
    Cell explorer = app->client.expedition.explorer;
    if (explorer != NO_CELL && app->coop.draft.count == 0)
        app->coop.marker = explorer;
}

static void take_results(App *app, const Results *results) {
    if (results->maze)
        snprintf(app->last_maze, sizeof app->last_maze, "%s%s", results->maze,
                 app->client.expedition.active ? " --mode coop" : "");
    if (app->prompt.kind == PROMPT_YES_OR_NO ||
        (app->client.expedition.active && app->prompt.on_answer != app_say))
        app->prompt = (Prompt){0}; /* It was about the race. */
    /* The rest of an explorer's half-typed line would be taken for keys. */
    const char *typed = app->coop.line.text;
    if (*typed && app->client.expedition.active) {
        app_ask(app, PROMPT_TEXT, "Say:", CHAT_MAX_BYTES, app_say);
        text_copy(app->prompt.text, sizeof app->prompt.text,
                  strncasecmp(typed, "say ", 4) == 0 ? typed + 4 : typed);
        app->coop.line = (Prompt){0};
    }
}

static void take_left(App *app, const Notice *reason) {
    crew_dismiss(&app->crew);
    app->chat.count = 0;
    app->host = 0;
    app->prompt = (Prompt){0};
    memset(&app->room, 0, sizeof app->room);
    app->lobby.asked_at = 0;
    if (app->options->local)
        client_fail(&app->client, reason->message);
    else if (strcmp(reason->code, "left") != 0)
        app_toast(app, reason->message);
}

static void take_notice(App *app, const Notice *notice) {
    if (app->options->local && client_room(&app->client)->round == 1 &&
        strcmp(notice->code, "no_maze") == 0)
        client_fail(&app->client, notice->message); /* The command line asked for too much. */
    chat_add_news(&app->chat, notice->message);
    app_toast(app, notice->message);
}

static void on_message(void *owner, Message *message) {
    App *app = owner;
    switch (message->type) {
    case MSG_WELCOME:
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
        story_add_scene(&app->coop.story, &message->scene);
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
    default:
        break;
    }
}

static void stop(void *owner) {
    App *app = owner;
    if (!app->link)
        return;
    terminal_close(&app->terminal);
    crew_dismiss(&app->crew);
    link_failure(app->link, &app->failure);
    link_close(app->link);
    app->link = NULL;
    loop_close_handle(&app->redraw);
    loop_close_handle(&app->painter);
    stop_signals_close(&app->signals);
    if (app->options->local)
        local_server_stop(app->options->local);
}

static void on_key(void *owner, Key key) {
    App *app = owner;
    /* Steps that fell due before the key are taken first. */
    client_tick(&app->client, loop_now());
    app_press(app, key);
    link_service(app->link);
}

static void on_resize(void *owner) {
    ((App *)owner)->dirty = true;
}

static void on_client_change(void *owner) {
    static const TerminalEvents EVENTS = {on_key, on_resize, stop};
    App *app = owner;
    /* The screen is taken only once there is a server, so a failure to connect is plain to read. */
    Problem problem;
    if (app->client.status == CLIENT_ONLINE && !app->terminal.screen &&
        !terminal_open(&app->terminal, app->redraw.loop, &EVENTS, app, &problem))
        client_fail(&app->client, problem.text);
    if (app->client.status == CLIENT_CLOSED) {
        stop(app);
        return;
    }
    /* Bots that were always ready would race each other for ever. */
    const SeatInfo *seat = client_seat(&app->client);
    crew_set_ready(&app->crew, seat && seat->ready);
    app->dirty = true;
}

static void on_redraw_due(uv_timer_t *timer) {
    link_service(((App *)timer->data)->link);
}

static void on_turn(uv_prepare_t *painter) {
    App *app = painter->data;
    if (!app->dirty || !app->terminal.screen)
        return;
    app->dirty = false;
    Millis due = app_draw(app);
    loop_set_timer(&app->redraw, on_redraw_due, app->client.output.length ? 0 : due);
}

static void on_bot_refused(void *owner, const char *sentence) {
    app_toast(owner, sentence);
}

static void on_server_lost(void *owner) {
    App *app = owner;
    client_fail(&app->client, "the local server stopped");
    stop(app);
}

static void start(App *app, uv_loop_t *loop) {
    const TuiOptions *options = app->options;
    ClientConfig config = {
        .name = options->name,
        .any_name = options->any_name,
        .wants_targets = true,
        .is_local = options->local != NULL,
        .keyring = identities_keyring(&options->address, true),
        .pilot = {steering_next, &app->steering},
        .on_message = on_message,
        .owner = app,
    };
    client_init(&app->client, &config);
    app->steering.controls = options->preferences->controls;
    app->crew = (Crew){loop, options->address, on_bot_refused, app};
    if (options->has_entry && options->entry.type == MSG_JOIN) {
        text_copy(app->lobby.wanted.text, sizeof app->lobby.wanted.text, options->entry.join.code);
        app->lobby.wants_to_watch = options->entry.join.spectate;
    }
    if (options->local) {
        options->local->on_lost = on_server_lost;
        options->local->owner = app;
    }
    stop_signals_watch(&app->signals, loop, stop, app);
    uv_timer_init(loop, &app->redraw);
    uv_prepare_init(loop, &app->painter);
    app->redraw.data = app->painter.data = app;
    uv_prepare_start(&app->painter, on_turn);
    app->link = link_open(loop, &options->address, &app->client, on_client_change, app);
}

bool tui_run(uv_loop_t *loop, const TuiOptions *options, Problem *problem) {
    App *app = MEM_NEW(App);
    app->options = options;
    start(app, loop);
    uv_run(loop, UV_RUN_DEFAULT);

    if (app->last_maze[0])
        printf("To race the last maze again:\n  mazerace play --id %s\n", app->last_maze);
    *problem = app->failure;
    client_free(&app->client);
    message_free(&app->lobby.rooms);
    free(app);
    return problem->text[0] == '\0';
}
