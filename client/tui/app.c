/* Chooses the screen, passes keys to it, and draws what lies around it. */
#include "client/tui/app.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "base/text.h"

enum { MIN_COLUMNS = 36, MIN_ROWS = 10, TOAST_MS = 5000, SLOW_PING_MS = 250 };

/* Longer than a keyboard waits before it repeats a held key. */
enum { REPEAT_DELAY_MS = 700 };

void hints_add(Hints *hints, Action action, const char *label) {
    if (hints->count < MAX_HINTS)
        hints->items[hints->count++] = (Hint){action, label};
}

void app_open(App *app, const Screen *screen) {
    size_t depth = 0;
    while (depth < app->opened_count && app->opened[depth] != screen)
        depth++;
    assert(depth < MAX_OPEN_SCREENS);
    app->opened[depth] = screen;
    app->opened_count = depth + 1;
    records_drop_download(&app->records);
}

void app_close(App *app) {
    app->opened_count -= app->opened_count > 0;
    records_drop_download(&app->records);
}

void app_close_all(App *app) {
    app->opened_count = 0;
    records_drop_download(&app->records);
}

void app_toast(App *app, const char *sentence) {
    problem_set(&app->toast, "%s", sentence);
    app->toast.text[0] = (char)toupper((unsigned char)app->toast.text[0]);
    app->toast_until = loop_now() + TOAST_MS;
    app->dirty = true;
}

void app_send(App *app, Message message) {
    if (!client_send(&app->client, &message))
        app_toast(app, "not sent: there is no connection just now");
}

void app_ask(App *app, PromptKind kind, const char *question, size_t max_bytes,
             void (*on_answer)(App *app, const char *text)) {
    app->prompt = (Prompt){.kind = kind, .on_answer = on_answer, .max_bytes = max_bytes};
    snprintf(app->prompt.question, sizeof app->prompt.question, "%s%s", question,
             kind == PROMPT_YES_OR_NO ? " (y/n)" : "");
}

void app_confirm(App *app, const char *question, void (*on_yes)(App *app, const char *text)) {
    app_ask(app, PROMPT_YES_OR_NO, question, 0, on_yes);
}

KeyLabel app_key_for(const App *app, Action action) {
    return key_label(app->options->preferences->keymap.keys[action][0]);
}

void app_toggle_ready(App *app) {
    const SeatInfo *seat = client_seat(&app->client);
    if (seat)
        app_send(app, (Message){MSG_READY, .ready = {!seat->ready}});
}

static void leave_room(App *app, const char *unused) {
    (void)unused;
    if (app->options->local)
        client_quit(&app->client); /* Our own server has no other room to go to. */
    else
        app_send(app, (Message){MSG_LEAVE});
}

void app_ask_to_leave(App *app) {
    const char *question = app->options->local ? "Leave the game?" : "Leave this room?";
    if (app->events.room.text[0])
        question = event_room_leaving_question(app);
    if (question)
        app_confirm(app, question, leave_room);
    else
        leave_room(app, NULL);
}

static void cancel_race(App *app, const char *unused) {
    (void)unused;
    app_send(app, (Message){MSG_CANCEL});
}

void app_ask_to_cancel(App *app) {
    if (client_is_host(&app->client))
        app_confirm(app, "Cancel the race for everyone?", cancel_race);
}

void app_join(App *app, const char *password) {
    Join join = {app->lobby.wanted.text, password, app->lobby.wants_to_watch};
    app_send(app, (Message){MSG_JOIN, .join = join});
}

void app_draw_header(const App *app, Pen pen, const char *title) {
    Optional ping = app->client.ping_ms;
    char text[32] = "";
    if (ping.set)
        snprintf(text, sizeof text, "ping %u ms", ping.value);
    if (text_width(title) + text_width(text) < pen.room)
        pen_write_right(&pen, attr(ping.value > SLOW_PING_MS ? STYLE_WARNING : STYLE_FAINT), text);
    pen_write(&pen, attr(STYLE_ACCENT), title);
}

static const Screen *game_screen(const App *app) {
    const Client *client = &app->client;
    bool over = client_results(client) != NULL;
    if (over && events_room(app))
        return &EVENT_RESULTS_SCREEN;
    if (over && app->race.results_dismissed)
        return &ROOM_SCREEN;
    if (client->coop.active && over)
        return &COOP_RESULTS_SCREEN;
    if (client->coop.active)
        return client->coop.role == EXPLORER ? &EXPLORER_SCREEN : &NAVIGATOR_SCREEN;
    if (app->trial.is_ours)
        return over ? &TRIAL_RESULTS_SCREEN : &TRIAL_SCREEN;
    return over ? &RESULTS_SCREEN : &RACE_SCREEN;
}

/* NULL while a command line's room is still being entered. */
static const Screen *current_screen(const App *app) {
    const RoomInfo *room = client_room(&app->client);
    if (app->opened_count > 0)
        return app->opened[app->opened_count - 1];
    if (!room) {
        bool entering = app->options->has_entry && !app->has_entered && !app->screen;
        return entering && !prompt_is_open(&app->prompt) ? NULL : &LOBBY_SCREEN;
    }
    if (app->client.race.active || app->client.coop.active)
        return game_screen(app);
    /* A spectator's countdown would not end when their delayed race begins. */
    if (room->event && (room->phase == PHASE_LOBBY || !client_seat(&app->client)))
        return &EVENT_WAIT_SCREEN;
    bool starts_by_itself = app->options->local && room->round == 0 && !app->toast_until &&
                            room->settings.players.value <= app->options->bot_count + 1;
    return room->phase == PHASE_LOBBY && !starts_by_itself ? &ROOM_SCREEN : &COUNTDOWN_SCREEN;
}

static void quit(App *app, const char *unused) {
    (void)unused;
    client_quit(&app->client);
}

void app_ask_to_quit(App *app) {
    if (client_is_playing(&app->client))
        app_confirm(app,
                    app->client.race.active ? "Quit in the middle of the race?"
                                            : "Quit, and end the game for both?",
                    quit);
    else
        quit(app, NULL);
}

static void forfeit(App *app, const char *unused) {
    (void)unused;
    app_send(app, (Message){MSG_FORFEIT});
}

void app_ask_to_forfeit(App *app) {
    const char *of_race =
        events_room(app) ? "Give up? This game still counts." : "Give up this race?";
    app_confirm(app, app->client.race.active ? of_race : "Give up, for both of you?", forfeit);
}

void app_say(App *app, const char *text) {
    if (text[strspn(text, " ")] != '\0')
        app_send(app, (Message){MSG_SAY, .say = {text}});
}

void app_press(App *app, Key key) {
    const Screen *screen = current_screen(app);
    Action action =
        keymap_action(&app->options->preferences->keymap, key, screen ? screen->claims : 0);
    app->key.repeats =
        key == app->key.last && app->client.now < app->key.pressed_at + REPEAT_DELAY_MS;
    app->key.last = key;
    app->key.pressed_at = app->client.now;
    app->guest_notice_until = 0;
    if (action != ACTION_RESTART)
        app->trial.restart_pressed_at = 0;
    if (action > ACTION_RIGHT) {
        app->toast_until = earliest(app->toast_until, 1);
        app->chat.fresh_until = 0;
    }
    if (prompt_press(&app->prompt, app, key, action))
        return;
    if (app->help.open && action == ACTION_SWITCH && app->help.pages > 1) {
        app->help.page++;
        return;
    }
    if (app->help.open && action != ACTION_QUIT) {
        app->help.open = false;
        app->help.page = 0;
        if (action > ACTION_RIGHT || !race_is_running(&app->client.race))
            return;
    }
    if (screen && screen->press && screen->press(app, key))
        return;

    if (action == ACTION_HELP)
        app->help.open = true;
    else if (action == ACTION_QUIT)
        app_ask_to_quit(app);
    else if (action == ACTION_CHAT && client_room(&app->client))
        app_ask(app, PROMPT_TEXT, "Say:", CHAT_MAX_BYTES, app_say);
    else if (screen && action != ACTION_NONE)
        screen->act(app, action);
}

static int hint_width(const App *app, Hint hint) {
    return text_width(app_key_for(app, hint.action).text) + text_width(hint.label) + 3;
}

static void draw_hint(const App *app, Pen *pen, Hint hint) {
    pen_write(pen, attr(STYLE_ACCENT), app_key_for(app, hint.action).text);
    pen_printf(pen, attr(STYLE_PLAIN), " %s", hint.label);
    pen_skip(pen, 2);
}

/* Help and quit always show. Of the rest, those that fit. */
static void draw_hints(const App *app, Pen pen, const Hints *hints) {
    const Hint help = {ACTION_HELP, "help"}, leave = {ACTION_QUIT, "quit"};
    Pen right = pen_cut_right(&pen, hint_width(app, help) + hint_width(app, leave) - 2);
    draw_hint(app, &right, help);
    draw_hint(app, &right, leave);
    for (size_t i = 0; i < hints->count && hint_width(app, hints->items[i]) <= pen.room; i++)
        draw_hint(app, &pen, hints->items[i]);
}

static void draw_notice(Rect screen, const char *text) {
    Rect area = rect_cut_bottom(&screen, paragraph_rows(text, screen.width));
    draw_clear((Rect){area.x - 1, area.y, area.width + 2, area.height});
    draw_paragraph(&area, attr(STYLE_WARNING), text);
}

static void draw_footer(const App *app, Rect screen, const Hints *hints, bool announces) {
    Millis now = app->client.now;
    screen = (Rect){screen.x + 1, screen.y, screen.width - 2, screen.height};
    Pen pen = {screen.x, screen.y + screen.height - 1, screen.width};
    const char *unseen_chat = chat_unseen(&app->chat, now);
    if (prompt_is_open(&app->prompt)) {
        prompt_draw(&app->prompt, screen);
    } else if (now < app->toast_until) {
        draw_notice(screen, app->toast.text);
    } else if (announces && app->client.status != CLIENT_RECONNECTING) {
        announcement_draw_row(&app->announcement, (Pen){0, pen.y, screen.width + 2}, now);
    } else if (now < app->guest_notice_until) {
        draw_notice(screen, app->guest_notice.text);
    } else if (app->client.status == CLIENT_RECONNECTING) {
        pen_write(&pen, attr(STYLE_WARNING),
                  race_is_running(&app->client.race) ? "Reconnecting. Keep going: your steps count."
                                                     : "Reconnecting...");
    } else if (unseen_chat) {
        pen_write(&pen, attr(STYLE_PLAIN), unseen_chat);
    } else if (hints->sentence) {
        pen_write(&pen, attr(STYLE_FAINT), hints->sentence);
    } else {
        draw_hints(app, pen, hints);
    }
}

static void draw_too_small(const App *app, Rect screen) {
    char size[32];
    snprintf(size, sizeof size, "Needs %dx%d.", MIN_COLUMNS, MIN_ROWS);
    draw_paragraph(&screen, attr(STYLE_WARNING), "Window too small.");
    draw_paragraph(&screen, attr(STYLE_PLAIN), size);
    if (race_is_running(&app->client.race))
        draw_paragraph(&screen, attr(STYLE_PLAIN), "Still racing.");
}

Millis app_draw(App *app) {
    Millis now = app->client.now = loop_now();
    if (now < app->trial.restart_awaited_until)
        return app->trial.restart_awaited_until; /* The old run stays on show until the new one. */
    Rect screen = frame_begin(), area = screen;
    uint32_t changes_in = 0;
    Hints hints = {0};
    app->screen = current_screen(app);
    if (screen.width < MIN_COLUMNS || screen.height < MIN_ROWS) {
        draw_too_small(app, screen);
    } else if (app->screen) {
        rect_cut_bottom(&area, 1);
        /* A banner would move the maze under a racer's eyes. */
        int spare_rows = client_is_playing(&app->client) ? 0 : screen.height - MIN_ROWS;
        bool announces = now < app->announcement.until &&
                         !announcement_draw_banner(&app->announcement, &area, spare_rows);
        changes_in = app->screen->draw(app, area, &hints);
        if (app->help.open)
            help_draw(app, area, &hints);
        draw_footer(app, screen, &hints, announces);
    }
    frame_end();
    Millis due = changes_in ? now + changes_in : NEVER;
    due = earliest(due, announcement_due(&app->announcement, now));
    if (chat_unseen(&app->chat, now))
        due = earliest(due, app->chat.fresh_until);
    if (now < app->guest_notice_until)
        due = earliest(due, app->guest_notice_until);
    return earliest(due, now < app->toast_until ? app->toast_until : NEVER);
}
