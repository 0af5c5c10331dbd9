/* Ties the app to the loop: the server's messages, the terminal's keys, and when to draw. */
#include "client/tui/tui.h"

#include "base/memory.h"
#include "base/text.h"
#include "client/io/identities.h"
#include "client/tui/app.h"

static void stop(void *owner) {
    App *app = owner;
    if (app->stopped)
        return;
    app->stopped = true;
    terminal_close(&app->terminal);
    bot_group_dismiss(&app->bot_group);
    app->failure = app->client.failure;
    if (app->link) {
        link_failure(app->link, &app->failure);
        link_close(app->link);
    }
    app->link = NULL;
    loop_close_handle(&app->redraw);
    loop_close_handle(&app->painter);
    stop_signals_close(&app->signals);
    if (app->options->local)
        local_server_stop(app->options->local);
}

static void on_client_change(void *owner);

static void service(App *app) {
    if (app->link)
        link_service(app->link);
    else
        on_client_change(app);
}

static void on_key(void *owner, Key key) {
    App *app = owner;
    /* Steps that fell due before the key are taken first. */
    client_tick(&app->client, loop_now());
    app_press(app, key);
    service(app);
}

static void on_resize(void *owner) {
    ((App *)owner)->dirty = true;
}

static void on_client_change(void *owner) {
    static const TerminalEvents EVENTS = {on_key, on_resize, stop};
    App *app = owner;
    /* The screen is taken only once there is a server, so a failure to connect is plain to read. */
    Problem problem;
    bool is_ready =
        app->client.status == (app->options->playback ? CLIENT_CONNECTING : CLIENT_ONLINE);
    if (is_ready && !app->terminal.screen &&
        !terminal_open(&app->terminal, app->redraw.loop, &EVENTS, app, &problem))
        client_fail(&app->client, problem.text);
    if (app->client.status == CLIENT_CLOSED) {
        stop(app);
        return;
    }
    /* Bots that were always ready would race each other for ever. */
    const SeatInfo *seat = client_seat(&app->client);
    bot_group_set_ready(&app->bot_group, seat && seat->ready);
    app->dirty = true;
}

static void on_redraw_due(uv_timer_t *timer) {
    service(timer->data);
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
        .invitation = options->invitation,
        .wants_targets = true,
        .is_local = options->local != NULL,
        .keyring = identities_keyring(&options->address, true),
        .step_source = {steering_next, &app->steering},
        .on_message = inbox_take,
        .owner = app,
    };
    client_init(&app->client, &config);
    app->steering.controls = options->preferences->controls;
    app->trial.ghost = options->preferences->ghost;
    app->bot_group = (BotGroup){loop, options->address, on_bot_refused, app};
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
    if (options->playback) {
        viewer_open(app, options->playback);
        service(app);
    } else {
        app->link = link_open(loop, &options->address, &app->client, on_client_change, app);
    }
}

bool tui_run(uv_loop_t *loop, const TuiOptions *options, Problem *problem) {
    App *app = MEM_NEW(App);
    app->options = options;
    start(app, loop);
    uv_run(loop, UV_RUN_DEFAULT);

    fputs(buffer_text(&app->farewell), stdout);
    buffer_free(&app->farewell);
    records_free(&app->records);
    events_free(&app->events);
    *problem = app->failure;
    client_free(&app->client);
    message_free(&app->lobby.rooms);
    free(app);
    return problem->text[0] == '\0';
}
