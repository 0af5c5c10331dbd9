/* A room between races: who is here, the settings, and chat. */
#include <string.h>

#include "base/text.h"
#include "client/tui/app.h"
#include "client/tui/screens/setting_rows.h"

enum {
    MOST_WIDTH = 100,
    TWO_PANES_FROM = 70,
    SETTINGS_WIDTH = 40,
    LABEL_WIDTH = 14,
    NOTE_ROWS = 2,
    LEAST_PANE_ROWS = 3,
};

static void draw_seat(Pen pen, const App *app, uint32_t index) {
    const RoomInfo *room = client_room(&app->client);
    const SeatInfo *seat = &room->seats[index];
    if (seat->role) {
        pen_write_right(&pen, attr(STYLE_ACCENT), seat->role);
    } else if (room->round > 0) {
        char score[24];
        snprintf(score, sizeof score, "%2u pt", seat->score);
        pen_write_right(&pen, attr(STYLE_FAINT), score);
    }
    if (seat->away)
        pen_write_right(&pen, attr(STYLE_WARNING), "away");
    else if (seat->ready)
        pen_write_right(&pen, attr(STYLE_GOOD), "ready");
    if (app->room.on_racers)
        pen_write(&pen, attr(STYLE_ACCENT), index == app->room.racer ? glyph("▸", ">") : " ");
    const char *role = seat->badge.player == room->host ? " host" : "";
    Pen kept = pen_cut_right(&pen, text_width(role));
    pen_racer(&pen, &seat->badge, seat->badge.player == app->client.player);
    pen.room += kept.room;
    pen_write(&pen, attr(STYLE_FAINT), role);
}

static void draw_racers(App *app, Rect area) {
    const RoomInfo *room = client_room(&app->client);
    char title[64];
    int length = snprintf(title, sizeof title, "Racers: %u", room->seats_count);
    if (room->spectators)
        snprintf(title + length, sizeof title - (size_t)length, ", watching: %u", room->spectators);

    int rows =
        area.height > 12 ? clamp_int((int)room->seats_count + 2, 6, area.height - 6) : area.height;
    Rect list = draw_box(rect_cut_top(&area, rows), title, app->room.on_racers);
    app->room.racer = (uint32_t)clamp_int((int)app->room.racer, 0, (int)room->seats_count - 1);
    for (uint32_t i = first_in_sight(app->room.racer, room->seats_count, list.height);
         i < room->seats_count && list.height > 0; i++)
        draw_seat(pen_next_row(&list), app, i);
    chat_draw(&app->chat, draw_box(area, "Chat", false), true);
}

static void draw_settings(const App *app, Rect area) {
    const RoomInfo *room = client_room(&app->client);
    Rect list = draw_box(area, "Settings", !app->room.on_racers);
    uint32_t count = 0, above = 0;
    for (uint32_t i = 0; i < SETTING_ROW_COUNT; i++) {
        count += setting_applies(i, room);
        above += setting_applies(i, room) && i < app->room.setting;
    }
    uint32_t first = first_in_sight(above, count, list.height);
    for (uint32_t i = 0, position = 0; i < SETTING_ROW_COUNT && list.height > 0; i++) {
        if (!setting_applies(i, room) || position++ < first)
            continue;
        const SettingRow *row = &SETTING_ROWS[i];
        bool selected = i == app->room.setting && !app->room.on_racers;
        bool steps = selected && row->step && client_is_host(&app->client);
        Pen pen = pen_next_row(&list);
        pen_column(&pen, attr(selected ? STYLE_SELECTED : STYLE_FAINT), LABEL_WIDTH, row->label);
        pen_printf(&pen, attr(selected ? STYLE_SELECTED : STYLE_PLAIN), "%s %s %s",
                   steps ? glyph("◂", "<") : " ", row->show(room).text,
                   steps ? glyph("▸", ">") : " ");
        if (selected)
            pen_repeat(&pen, attr(STYLE_SELECTED), " ", pen.room);
    }
}

typedef struct {
    Style style;
    const char *text;
} Note;

static SettingText waiting_note(const Client *client) {
    const RoomInfo *room = client_room(client);
    const SeatInfo *seat = client_seat(client);
    SettingText note = {""};
    uint32_t needed = room->settings.players.value ? room->settings.players.value : 2;
    if (seat && seat->ready && room->seats_count < needed)
        snprintf(note.text, sizeof note.text, "You are ready. Waiting for %u more to join.",
                 needed - room->seats_count);
    else if (seat && seat->ready)
        note = (SettingText){"You are ready. Waiting for the others."};
    return note;
}

/* What a racer should know before agreeing to race comes first, and takes the rows that it needs
 * from the bottom of `area`. The help on a setting gets any that are left. */
static void draw_notes(const App *app, Rect *area) {
    const RoomInfo *room = client_room(&app->client);
    SettingText fog = settings_fog_warning(&room->settings), waiting = waiting_note(&app->client);
    const Note notes[] = {
        {STYLE_WARNING, room->seed_chosen && !trial_is_set_up(&app->client)
                            ? "The host chose the seed, and may know this maze."
                            : ""},
        {STYLE_WARNING, fog.text},
        {STYLE_WARNING, room->ranked ? "" : settings_why_unranked(&room->settings)},
        {STYLE_GOOD, waiting.text},
    };
    int rows = 0;
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        rows += paragraph_rows(notes[i].text, area->width);
    int least = area->height > (int)SETTING_ROW_COUNT + 4 ? NOTE_ROWS + 1 : NOTE_ROWS;
    Rect place = rect_cut_bottom(area, clamp_int(rows, least, area->height - LEAST_PANE_ROWS));
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        draw_paragraph(&place, attr(notes[i].style), notes[i].text);
    const char *about = SETTING_ROWS[app->room.setting].about;
    about = about ? about : WAYS[way_of(&room->settings)].about;
    if (!app->room.on_racers && (rows == 0 || paragraph_rows(about, place.width) <= place.height))
        draw_paragraph(&place, attr(STYLE_FAINT), about);
}

static void name_keys(const App *app, Hints *hints) {
    const SeatInfo *seat = client_seat(&app->client);
    bool host = client_is_host(&app->client);
    bool alone = trial_is_set_up(&app->client);
    if (!seat)
        hints_add(hints, ACTION_WATCH, "race");
    else if (alone)
        hints_add(hints, ACTION_CONFIRM, "start");
    else
        hints_add(hints, ACTION_CONFIRM, seat->ready ? "unready" : "ready");
    if (seat && seat->role)
        hints_add(hints, ACTION_SWAP, "swap");
    if (host && !alone) {
        hints_add(hints, ACTION_START, "start");
        hints_add(hints, ACTION_ADD_BOT, "bot");
    }
    if (host) {
        if (app->room.on_racers)
            hints_add(hints, ACTION_KICK, "kick");
        else if (SETTING_ROWS[app->room.setting].read)
            hints_add(hints, ACTION_EDIT, "type");
    }
    hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_SWITCH, app->room.on_racers ? "settings" : "racers");
    if (!app->options->local)
        hints_add(hints, ACTION_BACK, "leave");
    if (seat && !alone)
        hints_add(hints, ACTION_WATCH, "watch");
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    const RoomInfo *room = client_room(&app->client);
    area = rect_centred(area, clamp_int(area.width - 2, 0, MOST_WIDTH), (int)SETTING_ROW_COUNT + 7);
    char title[32];
    snprintf(title, sizeof title, "Room %s", room->code);
    app_draw_header(app, pen_next_row(&area), title);
    Pen pen = pen_next_row(&area);
    if (room->settings.daily.value)
        pen_write(&pen, attr(STYLE_FAINT), "The daily maze is played alone.");
    else
        pen_printf(&pen, attr(STYLE_FAINT), "%smazerace %s %s --room %s",
                   address_is_loopback(&app->options->address) && pen.room >= TWO_PANES_FROM
                       ? "On this machine: "
                       : "",
                   way_of(&room->settings) == WAY_TRIAL ? "watch" : "join",
                   address_format(&app->options->address).text, room->code);
    if (!setting_applies(app->room.setting, room))
        app->room.setting = 0;

    draw_notes(app, &area);
    if (area.width >= TWO_PANES_FROM) {
        draw_racers(app, rect_cut_left(&area, area.width - SETTINGS_WIDTH));
        draw_settings(app, area);
    } else if (app->room.on_racers) {
        draw_racers(app, area);
    } else {
        draw_settings(app, area);
    }
    name_keys(app, hints);
    return 0;
}

static void type_setting(App *app, const char *text) {
    SettingsPatch patch = {0};
    Problem problem;
    if (SETTING_ROWS[app->room.setting].read(text, &patch, &problem))
        app_send(app, (Message){MSG_CONFIGURE, .settings = patch});
    else
        app_toast(app, problem.text);
}

/* `way` is 0 to type the value. */
static void change_setting(App *app, int way) {
    const SettingRow *row = &SETTING_ROWS[app->room.setting];
    if (row->step && (way != 0 || !row->read)) {
        SettingsPatch patch = {0};
        row->step(client_room(&app->client), way ? way : 1, &patch);
        app_send(app, (Message){MSG_CONFIGURE, .settings = patch});
    } else {
        app_ask(app, PROMPT_TEXT, row->question, CHAT_MAX_BYTES, type_setting);
    }
}

static void add_bot(App *app, const char *choice) {
    static const char *const KINDS[][2] = {
        {"explorer", "easy"}, {"explorer", "medium"},  {"explorer", "hard"},
        {"optimal", NULL},    {"wall-follower", NULL},
    };
    uint32_t number = 1;
    BotProfile profile;
    Problem problem;
    if ((*choice == '\0' || text_to_number(choice, &number)) && number - 1 < COUNT_OF(KINDS) &&
        client_room(&app->client) &&
        profile_named(&profile, KINDS[number - 1][0], KINDS[number - 1][1], &problem))
        bot_group_add(&app->bot_group, client_room(&app->client), profile);
}

static void kick_selected(App *app, const char *unused) {
    (void)unused;
    app_send(app, (Message){MSG_KICK, .kick = {app->room.to_kick}});
}

static void ask_to_kick(App *app) {
    const RoomInfo *room = client_room(&app->client);
    if (!app->room.on_racers || app->room.racer >= room->seats_count) {
        app->room.on_racers = true;
        return;
    }
    app->room.to_kick = room->seats[app->room.racer].badge.player;
    char question[NAME_SIZE + 32];
    snprintf(question, sizeof question, "Remove %s from the room?",
             room->seats[app->room.racer].badge.name);
    app_confirm(app, question, kick_selected);
}

static void act_as_host(App *app, Action action) {
    if (!client_is_host(&app->client))
        app_toast(app, "only the room's host can do that");
    else if (action == ACTION_START)
        app_send(app, (Message){MSG_START});
    else if (action == ACTION_ADD_BOT && trial_is_set_up(&app->client))
        app_toast(app, "a time trial is for one player: choose the mode race to add bots");
    else if (action == ACTION_ADD_BOT && settings_are_coop(&client_room(&app->client)->settings))
        add_bot(app, "2"); /* As partners they are all alike. */
    else if (action == ACTION_ADD_BOT)
        app_ask(app, PROMPT_ONE_KEY, "Bot: 1 easy  2 medium  3 hard  4 optimal  5 wall-follower", 1,
                add_bot);
    else if (action == ACTION_KICK)
        ask_to_kick(app);
    else if (!app->room.on_racers)
        change_setting(app, (action == ACTION_RIGHT) - (action == ACTION_LEFT));
}

static void swap_roles(App *app) {
    const SeatInfo *seat = client_seat(&app->client);
    if (!seat || !seat->role)
        return;
    bool explores = strcmp(seat->role, ROLE_NAMES[EXPLORER]) == 0;
    app_send(app,
             (Message){MSG_ROLE, .role = {false, ROLE_NAMES[explores ? NAVIGATOR : EXPLORER]}});
}

static void move_cursor(App *app, int way) {
    if (app->room.on_racers) {
        app->room.racer += (uint32_t)way;
        return;
    }
    do
        app->room.setting =
            (uint32_t)((int)(app->room.setting + SETTING_ROW_COUNT) + way) % SETTING_ROW_COUNT;
    while (!setting_applies(app->room.setting, client_room(&app->client)));
}

static void act(App *app, Action action) {
    if (prompt_is_open(&app->prompt))
        return; /* The cursor stays on the row that is being typed. */
    if (action == ACTION_UP || action == ACTION_DOWN)
        move_cursor(app, action == ACTION_UP ? -1 : 1);
    else if (action == ACTION_SWITCH)
        app->room.on_racers = !app->room.on_racers;
    else if (action == ACTION_CONFIRM)
        app_toggle_ready(app);
    else if (action == ACTION_SWAP)
        swap_roles(app);
    else if (action == ACTION_WATCH)
        app_send(app, (Message){MSG_ROLE, .role = {client_seat(&app->client) != NULL}});
    else if (action == ACTION_BACK && app->options->local)
        app->race.results_dismissed = false;
    else if (action == ACTION_BACK)
        app_ask_to_leave(app);
    else if (action != ACTION_FORFEIT && action != ACTION_CANCEL && action != ACTION_FLARE)
        act_as_host(app, action);
}

const Screen ROOM_SCREEN = {draw, act};
