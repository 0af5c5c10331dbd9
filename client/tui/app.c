#include "client/tui/app.h"

#include <assert.h>

#include "client/io/identities.h"
#include "client/io/local_server.h"
#include "client/tui/footer.h"
#include "client/tui/screens/countdown.h"
#include "client/tui/screens/event/events.h"
#include "client/tui/screens/event/page.h"
#include "client/tui/screens/event/room.h"
#include "client/tui/screens/game/daily.h"
#include "client/tui/screens/game/modes.h"
#include "client/tui/screens/game/results.h"
#include "client/tui/screens/invite.h"
#include "client/tui/screens/link_code.h"
#include "client/tui/screens/lobby.h"
#include "client/tui/screens/queue.h"
#include "client/tui/screens/records/chasing.h"
#include "client/tui/screens/records/history.h"
#include "client/tui/screens/records/leaderboard.h"
#include "client/tui/screens/records/leaderboard_list.h"
#include "client/tui/screens/records/ratings.h"
#include "client/tui/screens/records/replay.h"
#include "client/tui/screens/records/stats.h"
#include "client/tui/screens/room.h"
#include "client/tui/terminal/password.h"
#include "client/tui/terminal/terminal.h"
#include "net/loop.h"

enum { MIN_COLUMNS = 36, MIN_ROWS = 10, MAX_DEPTH = 8 };

/* This is longer than a keyboard waits before it repeats a held key. */
enum { REPEAT_DELAY_MS = 700 };

/* These get messages even while they are hidden, as do the screens of the latest game. */
static const Screen *const LISTENERS[] = {
    &LEADERBOARD_LIST_SCREEN, &LEADERBOARD_SCREEN, &HISTORY_SCREEN, &RATINGS_SCREEN,
    &RATING_HISTORY_SCREEN,   &STATS_SCREEN,       &INVITE_SCREEN,  &LINK_CODE_SCREEN,
    &REPLAY_SCREEN,           &EVENT_SCREEN,       &LOBBY_SCREEN,   &ROOM_SCREEN};

typedef struct {
    Ui ui; /* It comes first, so that a callback can get from the Ui to the App. */
    Startup startup;
    const Screen *stack[MAX_DEPTH]; /* These lie over the screen that the client's state gives. */
    size_t depth;
    bool has_shown_screen;
    HelpView help;
    Key last_key;
    Millis last_key_at;

    LocalServer *local;
    Link *link;
    Terminal terminal;
    StopSignals signals;
    uv_timer_t redraw;
    uv_prepare_t before_poll;
    bool dirty;
    bool stopped;
    Problem *failure;
    ErrorCode fatal_error;
} App;

static void close_down_to(App *app, size_t depth) {
    replay_cancel_download();
    for (; app->depth > depth; app->depth--)
        if (app->stack[app->depth - 1]->leave)
            app->stack[app->depth - 1]->leave();
}

static void open_screen(Ui *ui, const Screen *screen) {
    App *app = (App *)ui;
    size_t below = 0;
    while (below < app->depth && app->stack[below] != screen)
        below++;
    assert(below < MAX_DEPTH);
    close_down_to(app, below);
    app->stack[app->depth++] = screen;
    if (screen->enter)
        screen->enter(ui);
}

static void close_screen(Ui *ui) {
    App *app = (App *)ui;
    close_down_to(app, app->depth > 0 ? app->depth - 1 : 0);
}

static void close_all_screens(Ui *ui) {
    close_down_to((App *)ui, 0);
}

/* Returns NULL while the command line's room is still being entered. */
static const Screen *current_screen(const App *app) {
    const Ui *ui = &app->ui;
    const RoomInfo *room = client_room(&ui->client);
    if (app->depth > 0)
        return app->stack[app->depth - 1];
    if (!room && client_queued(&ui->client))
        return &QUEUE_SCREEN;
    if (!room) {
        bool entering =
            app->startup.options->has_entry && !app->startup.has_entered && !app->has_shown_screen;
        return entering && !prompt_is_open(&ui->prompt) ? NULL : &LOBBY_SCREEN;
    }
    if (client_results(&ui->client) && room->event)
        return &EVENT_RESULTS_SCREEN;
    if (client_results(&ui->client))
        return ui->results_dismissed ? &ROOM_SCREEN : ui->role->results;
    if (ui->client.race.active || ui->client.coop.active)
        return ui->role->game;
    /* A spectator gets no countdown, since it would end before their delayed race begins. */
    if (room->event && (room->phase == PHASE_LOBBY || !client_seat(&ui->client)))
        return &EVENT_WAIT_SCREEN;
    bool waits =
        room->phase == PHASE_LOBBY && !room->rated.value && !startup_starts_game(&app->startup, ui);
    return waits ? &ROOM_SCREEN : &COUNTDOWN_SCREEN;
}

static void begin_game(App *app, const ModeRow *row) {
    Ui *ui = &app->ui;
    uint32_t own = client_own_racer(&ui->client);
    uint32_t role = row->mode->has_roles ? own : 0;
    ui->game = row->screens;
    ui->role = &ui->game->roles[own == NO_RACER ? SPECTATOR : role];
    ui->camera = (Camera){0};
    ui->results_dismissed = false;
    steering_reset(&ui->steering);
    if (ui->role->game->enter)
        ui->role->game->enter(ui);
    if (ui->role->results->enter)
        ui->role->results->enter(ui);
    ui->frozen_until = 0;
    if (!client_is_playing(&ui->client))
        return;
    app->help.open = false;
    close_all_screens(ui);
    /* A half-typed line stays open, or the rest of it would be taken for commands. */
    if (ui->prompt.text[0] == '\0')
        ui->prompt = (Prompt){0};
}

static bool offer(const Screen *screen, Ui *ui, Message *message) {
    return screen->message && screen->message(ui, message);
}

static void on_message(void *owner, Message *message) {
    App *app = owner;
    Ui *ui = &app->ui;
    MessageType type = message->type;
    const ModeRow *begun = mode_begun_by(message, client_room(&ui->client));
    if (begun && !ui->client.race.resumed && !ui->client.coop.resumed)
        begin_game(app, begun);
    bool used =
        ui->role && (offer(ui->role->game, ui, message) || offer(ui->role->results, ui, message));
    for (size_t i = 0; i < COUNT_OF(LISTENERS) && !used; i++)
        used = offer(LISTENERS[i], ui, message);
    /* A refusal of the old run's steps or targets says nothing about a restart. */
    bool failed = type == MSG_ERROR && !message_refuses(message, MSG_MOVE) &&
                  !message_refuses(message, MSG_GET_TARGETS);
    if (failed || message_calls_off(message) || type == MSG_LEFT)
        ui->frozen_until = 0;
    if (!used)
        footer_take(ui, message);
    chasing_take(ui, message);
    startup_take(&app->startup, ui, message);
    if (type == MSG_UNQUEUED) /* The help must not hide a rated race's countdown. */
        app->help.open = false;
    if (type == MSG_RESULTS && !ui->client.config.is_kiosk)
        results_write_exit_note(ui);
    if (type == MSG_LEFT) {
        bot_group_dismiss(&ui->bots);
        ui->event_room.text[0] = '\0';
    }
}

/* Returns whether the help used the key. A racer's steering closes the help, and still steers. */
static bool press_in_help(App *app, Action action) {
    if (!app->help.open || action == ACTION_QUIT)
        return false;
    app->help.open = action == ACTION_SWITCH && app->help.pages > 1;
    app->help.page = app->help.open ? app->help.page + 1 : 0;
    return action > ACTION_RIGHT || !race_is_running(&app->ui.client.race);
}

static void press(App *app, const Screen *screen, Key key, Action action) {
    Ui *ui = &app->ui;
    if (footer_press(ui, key, action) || press_in_help(app, action) ||
        (screen && screen->key && screen->key(ui, key)))
        return;
    if (action == ACTION_HELP)
        app->help.open = true;
    else if (action == ACTION_QUIT)
        ui_ask_to_quit(ui);
    else if (action == ACTION_CHAT && client_room(&ui->client))
        ui_ask(ui, PROMPT_TEXT, "Say:", CHAT_MAX_BYTES, ui_say);
    else if (action == ACTION_HISTORY)
        open_screen(ui, &HISTORY_SCREEN);
    else if (screen && screen->act && action != ACTION_NONE)
        screen->act(ui, action);
}

static void draw_too_small(const Ui *ui, Rect area) {
    draw_paragraph(&area, attr(STYLE_WARNING), "Window too small.");
    draw_paragraph(&area, attr(STYLE_PLAIN), formatted("Needs %dx%d.", MIN_COLUMNS, MIN_ROWS).text);
    if (race_is_running(&ui->client.race))
        draw_paragraph(&area, attr(STYLE_PLAIN), "Still racing.");
}

/* Draws a frame. Returns when the next one is due, or NEVER. */
static Millis draw(App *app) {
    Ui *ui = &app->ui;
    Millis now = ui->client.now = loop_now();
    if (now < ui->frozen_until)
        return ui->frozen_until;
    const Screen *screen = current_screen(app);
    app->has_shown_screen |= screen != NULL;
    app->startup.lobby_shown |= screen == &LOBBY_SCREEN;
    Rect whole = canvas_begin(), area = whole;
    uint32_t changes_in = 0;
    if (whole.width < MIN_COLUMNS || whole.height < MIN_ROWS) {
        draw_too_small(ui, whole);
    } else if (screen) {
        rect_cut_bottom(&area, 1);
        /* A banner would move the maze under a racer's eyes. */
        int spare_rows = client_is_playing(&ui->client) ? 0 : whole.height - MIN_ROWS;
        bool announces = now < ui->announcement.until &&
                         !announcement_draw_banner(&ui->announcement, &area, spare_rows);
        Hints hints = {0};
        changes_in = screen->draw(ui, area, &hints);
        if (app->help.open)
            help_draw(&app->help, screen->help, area, &hints);
        footer_draw(ui, whole, &hints, announces);
    }
    canvas_end();
    return earliest(changes_in ? now + changes_in : NEVER, footer_due(ui));
}

static void stop(void *owner) {
    App *app = owner;
    if (app->stopped)
        return;
    app->stopped = true;
    terminal_close(&app->terminal);
    bool may_return = app->ui.client.config.is_kiosk && app->ui.client.failure.text[0];
    (may_return ? bot_group_abandon : bot_group_dismiss)(&app->ui.bots);
    *app->failure = app->ui.client.failure;
    if (app->link) {
        link_failure(app->link, app->failure);
        link_close(app->link);
    }
    app->link = NULL;
    loop_close_handle(&app->redraw);
    loop_close_handle(&app->before_poll);
    stop_signals_close(&app->signals);
    local_server_stop(app->local);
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
    Ui *ui = &app->ui;
    key = key_from_keypad(key, prompt_is_open(&ui->prompt) && ui->prompt.kind != PROMPT_YES_OR_NO);
    /* Steps that fell due before the key are taken first. */
    client_tick(&ui->client, loop_now());
    ui->key_repeats = key == app->last_key && ui->client.now < app->last_key_at + REPEAT_DELAY_MS;
    app->last_key = key;
    app->last_key_at = ui->client.now;
    const Screen *screen = current_screen(app);
    Action action = keymap_action(ui->keymap, key, screen ? screen->claims : 0);
    press(app, screen, key, action);
    ui->previous_action = action;
    service(app);
}

static void on_paste(void *owner, const char *text) {
    App *app = owner;
    const Screen *screen = current_screen(app);
    if (prompt_is_open(&app->ui.prompt))
        prompt_paste(&app->ui.prompt, text);
    else if (screen && screen->paste)
        screen->paste(text);
    app->dirty = true;
}

static void on_resize(void *owner) {
    ((App *)owner)->dirty = true;
}

static void on_client_change(void *owner) {
    static const TerminalEvents EVENTS = {on_key, on_paste, on_resize, stop};
    App *app = owner;
    Client *client = &app->ui.client;
    /* Curses starts only once we are connected, so that a failure to connect is easy to read. */
    Problem problem;
    bool is_ready =
        client->status == (app->startup.options->playback ? CLIENT_CONNECTING : CLIENT_ONLINE);
    if (is_ready && !app->terminal.screen &&
        !terminal_open(&app->terminal, app->redraw.loop, &EVENTS, app, &problem))
        client_fail(client, problem.text);
    if (client->status == CLIENT_CLOSED) {
        stop(app);
        return;
    }
    /* Bots that were always ready would race each other for ever. */
    const SeatInfo *seat = client_seat(client);
    bot_group_set_ready(&app->ui.bots, seat && seat->ready);
    app->dirty = true;
}

static void on_redraw_due(uv_timer_t *timer) {
    service(timer->data);
}

/* At most one frame is drawn in each turn of the loop, however many inputs came. */
static void on_before_poll(uv_prepare_t *prepare) {
    App *app = prepare->data;
    if (!app->dirty || !app->terminal.screen)
        return;
    app->dirty = false;
    Millis due = draw(app);
    loop_set_timer(&app->redraw, on_redraw_due, app->ui.client.output.length ? 0 : due);
}

static void on_bot_refused(void *owner, const char *sentence) {
    App *app = owner;
    ui_toast(&app->ui, sentence);
    app->dirty = true;
}

static void on_server_lost(void *owner) {
    App *app = owner;
    client_fail(&app->ui.client, "the local server stopped");
    stop(app);
}

static void init_ui(App *app, const TuiOptions *options) {
    static const AppCallbacks CALLBACKS = {open_screen, close_screen, close_all_screens,
                                           mode_screens};
    const Preferences *preferences = options->preferences;
    const Address *address = app->local ? &app->local->address : &options->address;
    bool is_kiosk = address->transport == TRANSPORT_KIOSK;
    app->help = (HelpView){&preferences->keymap, preferences->controls, !is_kiosk};
    app->ui = (Ui){&CALLBACKS,
                   address,
                   options->on_own_server,
                   &preferences->keymap,
                   preferences->ghost,
                   preferences->zoom,
                   .bots = {NULL, on_bot_refused, app},
                   .steering = {preferences->controls}};
    ClientConfig config = {
        .name = options->name,
        .any_name = options->any_name,
        .invitation = options->invitation,
        .wants_targets = true,
        .is_local = app->ui.is_local,
        .is_kiosk = is_kiosk,
        .keyring = is_kiosk ? (Keyring){0} : identities_keyring(address, true),
        .step_source = {steering_next, &app->ui.steering},
        .on_message = on_message,
        .owner = app,
    };
    client_init(&app->ui.client, &config);
}

static void start(App *app, uv_loop_t *loop, const TuiOptions *options) {
    stop_signals_watch(&app->signals, loop, stop, app);
    uv_timer_init(loop, &app->redraw);
    uv_prepare_init(loop, &app->before_poll);
    app->redraw.data = app->before_poll.data = app;
    uv_prepare_start(&app->before_poll, on_before_poll);
    if (options->playback) {
        replay_open(&app->ui, options->playback);
        service(app);
    } else {
        app->link = link_open(loop, app->ui.address, &app->ui.client, on_client_change, app);
        app->ui.bots.player = app->link;
    }
}

static bool run(void *owner, uv_loop_t *loop, LocalServer *local, Problem *problem) {
    App *app = owner;
    app->local = local;
    init_ui(app, app->startup.options);
    start(app, loop, app->startup.options);
    uv_run(loop, UV_RUN_DEFAULT);

    daily_write_exit_note(&app->ui.exit_note);
    fputs(buffer_text(&app->ui.exit_note), stdout);
    buffer_free(&app->ui.exit_note);
    close_down_to(app, 0);
    LOBBY_SCREEN.leave();
    chase_free(&app->ui.chase);
    events_free();
    app->fatal_error = app->ui.client.fatal_error;
    client_free(&app->ui.client);
    return problem->text[0] == '\0';
}

/* A private server refuses the first connection, and the player is then asked for its password. */
bool tui_run(const TuiOptions *given, Problem *problem) {
    enum { MOST_QUESTIONS = 3 };
    TuiOptions options = *given;
    for (int asked = 0;; asked++) {
        App app = {.startup = {&options}, .failure = problem};
        if (local_server_run(options.on_own_server, run, on_server_lost, &app, problem))
            return true;
        bool is_wrong = app.fatal_error == ERROR_WRONG_SERVER_PASSWORD;
        if (asked == MOST_QUESTIONS || app.has_shown_screen ||
            !(is_wrong || app.fatal_error == ERROR_SERVER_PASSWORD_NEEDED))
            return false;
        if (!password_ask(is_wrong ? "That is not it. Password: "
                                   : "This server is private. Password: ",
                          options.address.password, sizeof options.address.password))
            return problem_set(problem, "no password was given");
        *problem = (Problem){""};
    }
}
