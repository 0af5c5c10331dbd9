#include "client/tui/screens/room.h"

#include <string.h>

#include "base/text.h"
#include "client/io/link.h"
#include "client/tui/screens/game/results.h"
#include "client/tui/screens/invite.h"
#include "client/tui/screens/setting_rows.h"
#include "client/tui/widgets/match.h"

enum {
    MOST_WIDTH = 100,
    TWO_PANES_FROM = 70,
    SETTINGS_WIDTH = 40,
    LABEL_WIDTH = 14,
    NOTE_ROWS = 2,
    LEAST_PANE_ROWS = 3,
};

static struct {
    bool on_racers; /* The cursor is among the racers, and not the settings. */
    uint32_t racer, setting;
    uint32_t host; /* This and `seed_chosen` are as the last `room` had them. */
    bool seed_chosen;
} state;

static void draw_seat(Pen pen, const Ui *ui, uint32_t index) {
    const RoomInfo *room = client_room(&ui->client);
    const SeatInfo *seat = &room->seats[index];
    if (seat->role)
        pen_write_right(&pen, attr(STYLE_ACCENT), seat->role);
    else if (room->match && room->match->race > 0 && !room->match->over)
        pen_write_right(&pen, attr(STYLE_FAINT),
                        formatted("%-6s", match_wins(seat->wins.value).text).text);
    else if (!room->match && room->round > 0)
        pen_write_right(&pen, attr(STYLE_FAINT), formatted("%2u pt", seat->score).text);
    if (seat->away)
        pen_write_right(&pen, attr(STYLE_WARNING), "away");
    else if (seat->ready)
        pen_write_right(&pen, attr(STYLE_GOOD), "ready");
    if (state.on_racers)
        pen_write(&pen, attr(STYLE_ACCENT), index == state.racer ? glyph("▸", ">") : " ");
    const char *role = seat->badge.player == room->host ? " host" : "";
    Pen kept = pen_cut_right(&pen, text_width(role));
    pen_racer(&pen, &seat->badge, seat->badge.player == ui->client.player);
    pen.width += kept.width;
    pen_write(&pen, attr(STYLE_FAINT), role);
}

static void draw_racers(Ui *ui, Rect area) {
    const RoomInfo *room = client_room(&ui->client);
    Text title =
        formatted("Racers: %u%s", room->seats_count,
                  room->spectators ? formatted(", watching: %u", room->spectators).text : "");

    int rows =
        area.height > 12 ? clamp_int((int)room->seats_count + 2, 6, area.height - 6) : area.height;
    Rect list = draw_box(rect_cut_top(&area, rows), title.text, state.on_racers);
    state.racer = (uint32_t)clamp_int((int)state.racer, 0, (int)room->seats_count - 1);
    for (uint32_t i = first_visible_row(state.racer, room->seats_count, list.height);
         i < room->seats_count && list.height > 0; i++)
        draw_seat(pen_next_row(&list), ui, i);
    chat_draw(&ui->chat, draw_box(area, "Chat", false), true);
}

/* Returns how many of the settings before `end` the room's mode uses. */
static uint32_t count_settings(const RoomInfo *room, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < end; i++)
        count += setting_applies(i, room);
    return count;
}

static void draw_settings(const Ui *ui, Rect area) {
    const RoomInfo *room = client_room(&ui->client);
    Rect list = draw_box(area, "Settings", !state.on_racers);
    uint32_t first = first_visible_row(count_settings(room, state.setting),
                                       count_settings(room, SETTING_ROW_COUNT), list.height);
    for (uint32_t i = 0, position = 0; i < SETTING_ROW_COUNT && list.height > 0; i++) {
        if (!setting_applies(i, room) || position++ < first)
            continue;
        const SettingRow *row = &SETTING_ROWS[i];
        bool selected = i == state.setting && !state.on_racers;
        bool steps = selected && (row->step || row->number) && client_is_host(&ui->client);
        Pen pen = pen_next_row(&list);
        pen_column(&pen, attr(selected ? STYLE_SELECTED : STYLE_FAINT), LABEL_WIDTH, row->label);
        pen_printf(&pen, attr(selected ? STYLE_SELECTED : STYLE_PLAIN), "%s %s %s",
                   steps ? glyph("◂", "<") : " ", row->show(room).text,
                   steps ? glyph("▸", ">") : " ");
        if (selected)
            pen_repeat(&pen, attr(STYLE_SELECTED), " ", pen.width);
    }
}

static Text waiting_note(const Client *client) {
    const RoomInfo *room = client_room(client);
    const SeatInfo *seat = client_seat(client);
    uint32_t needed = room->settings.players.value ? room->settings.players.value : 2;
    if (!seat || !seat->ready || (room->match && room->match->continues))
        return match_next_race(client);
    if (room->seats_count == 1 && seat->wants_rivals.value)
        return (Text){"Waiting 5 seconds for people. Then ghosts or bots step in."};
    if (room->seats_count < needed)
        return formatted("You are ready. Waiting for %u more to join.", needed - room->seats_count);
    return (Text){"You are ready. Waiting for the others."};
}

static const char *about_setting(const RoomInfo *room) {
    const char *about = SETTING_ROWS[state.setting].about;
    return state.on_racers ? "" : about ? about : mode_row(&room->settings)->about;
}

/* What a racer should know before agreeing to race comes first, and takes the rows that it needs
 * from the bottom of `area`. The help on a setting gets any that are left, if it is wanted here. */
static void draw_notes(const Ui *ui, Rect *area, bool with_help) {
    const RoomInfo *room = client_room(&ui->client);
    Text fog = settings_fog_warning(&room->settings), waiting = waiting_note(&ui->client);
    const struct {
        Style style;
        const char *text;
    } notes[] = {
        {STYLE_WARNING, room->seed_chosen && !mode_is_played_alone(&ui->client)
                            ? "The host chose the seed, and may know this maze."
                            : ""},
        {STYLE_WARNING, settings_daily_warning(&room->settings)},
        {STYLE_WARNING, ui_bot_warning(ui)},
        {STYLE_WARNING, fog.text},
        {STYLE_WARNING, room->ranked ? "" : settings_why_unranked(&room->settings)},
        {STYLE_GOOD, waiting.text},
    };
    int rows = 0;
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        rows += paragraph_rows(notes[i].text, area->width);
    int least = with_help ? NOTE_ROWS + (area->height > (int)SETTING_ROW_COUNT + 4) : 0;
    Rect place = rect_cut_bottom(area, clamp_int(rows, least, area->height - LEAST_PANE_ROWS));
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        draw_paragraph(&place, attr(notes[i].style), notes[i].text);
    const char *about = about_setting(room);
    if (with_help && (rows == 0 || paragraph_rows(about, place.width) <= place.height))
        draw_paragraph(&place, attr(STYLE_FAINT), about);
}

static void add_hints(const Ui *ui, Hints *hints) {
    const SeatInfo *seat = client_seat(&ui->client);
    bool host = client_is_host(&ui->client);
    bool alone = mode_is_played_alone(&ui->client);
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
        if (state.on_racers)
            hints_add(hints, ACTION_KICK, "kick");
        else if (SETTING_ROWS[state.setting].question)
            hints_add(hints, ACTION_EDIT, "type");
    }
    hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_SWITCH, state.on_racers ? "settings" : "racers");
    if (!ui->is_local)
        hints_add(hints, ACTION_BACK, "leave");
    if (seat && !alone)
        hints_add(hints, ACTION_WATCH, "watch");
}

/* A fingerprint goes on a second row, which a backslash joins to the first in a shell. */
static void draw_invitation(const Ui *ui, Rect *area) {
    enum { FINGERPRINT_COLUMNS = 78 };
    const RoomInfo *room = client_room(&ui->client);
    const ModeRow *row = mode_row(&room->settings);
    if (row->alone_note) {
        draw_line(area, attr(STYLE_FAINT), row->alone_note);
        return;
    }
    if (invite_url(ui)) {
        Pen pen = pen_next_row(area);
        pen_write_right(&pen, attr(STYLE_FAINT),
                        formatted("%s QR code", keymap_label(ui->keymap, ACTION_INVITE).text).text);
        pen_write(&pen, attr(STYLE_ACCENT), invite_url(ui));
    }
    if (ui->client.ssh_port && row->mode->most_racers > 1)
        draw_line(area, attr(STYLE_ACCENT),
                  link_ssh_line(&ui->client, ui->address, "", room->code).text);
    Address address = link_address_to_share(&ui->client, ui->address);
    bool is_local = address_is_loopback(&address);
    if (is_local && ui->client.config.is_kiosk)
        return;
    if (is_local || area->width < FINGERPRINT_COLUMNS)
        address.fingerprint = (Fingerprint){0};
    JoinLine line = join_line(row->mode->most_racers == 1 ? "watch" : "join", &address,
                              formatted("--room %s", room->code).text);
    char *rest = strstr(line.text, " --fingerprint");
    if (rest)
        *rest++ = '\0';
    draw_line(area, attr(STYLE_FAINT),
              formatted("%s%s%s",
                        is_local && area->width >= TWO_PANES_FROM ? "On this machine: " : "",
                        line.text, rest ? " \\" : "")
                  .text);
    if (rest)
        draw_line(area, attr(STYLE_FAINT), rest);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const RoomInfo *room = client_room(&ui->client);
    area = rect_page(area, MOST_WIDTH, (int)SETTING_ROW_COUNT + 8);
    header_draw(&ui->client, pen_next_row(&area), formatted("Room %s", room->code).text);
    draw_invitation(ui, &area);
    if (!setting_applies(state.setting, room))
        state.setting = 0;

    /* The help moves under the racers if the settings need its rows to show whole. */
    int spare = area.height - 2 - (int)count_settings(room, SETTING_ROW_COUNT);
    bool help_is_left = area.width >= TWO_PANES_FROM && spare >= 0 && spare < NOTE_ROWS;
    draw_notes(ui, &area, !help_is_left);
    if (area.width >= TWO_PANES_FROM) {
        Rect left = rect_cut_left(&area, area.width - SETTINGS_WIDTH);
        Rect help = rect_cut_bottom(&left, help_is_left ? 2 * NOTE_ROWS : 0);
        draw_paragraph(&help, attr(STYLE_FAINT), about_setting(room));
        draw_racers(ui, left);
        draw_settings(ui, area);
    } else if (state.on_racers) {
        draw_racers(ui, area);
    } else {
        draw_settings(ui, area);
    }
    add_hints(ui, hints);
    return match_changes_in(&ui->client);
}

static void type_setting(Ui *ui, const char *text) {
    SettingsPatch patch = {0};
    Problem problem;
    if (setting_read(&SETTING_ROWS[state.setting], text, &patch, &problem))
        ui_send(ui, (Message){MSG_CONFIGURE, .settings = patch});
    else
        ui_toast(ui, problem.text);
}

/* A `delta` of 0 has the value typed, if it can be. */
static void change_setting(Ui *ui, int delta) {
    const SettingRow *row = &SETTING_ROWS[state.setting];
    SettingsPatch patch = {0};
    if ((row->step || row->number) && (delta != 0 || !row->question)) {
        setting_step(row, client_room(&ui->client), delta ? delta : 1, &patch);
        ui_send(ui, (Message){MSG_CONFIGURE, .settings = patch});
    } else {
        ui_ask(ui, PROMPT_TEXT, row->question, CHAT_MAX_BYTES, type_setting);
    }
}

static void add_bot(Ui *ui, const char *choice) {
    static const char *const KINDS[][2] = {
        {"explorer", "easy"}, {"explorer", "medium"},  {"explorer", "hard"},
        {"optimal", NULL},    {"wall-follower", NULL}, {"explorer", "expert"},
    };
    uint32_t number = 1;
    BotProfile profile;
    Problem problem;
    if ((*choice == '\0' || text_to_number(choice, &number)) && number - 1 < COUNT_OF(KINDS) &&
        client_room(&ui->client) &&
        profile_named(&profile, KINDS[number - 1][0], KINDS[number - 1][1], &problem))
        ui_add_bots(ui, &profile, 1);
}

static void ask_to_kick(Ui *ui) {
    const RoomInfo *room = client_room(&ui->client);
    if (!state.on_racers || state.racer >= room->seats_count) {
        state.on_racers = true;
        return;
    }
    const Badge *badge = &room->seats[state.racer].badge;
    ui_confirm(ui, formatted("Remove %s from the room?", badge->name).text,
               (Message){MSG_KICK, .kick = {badge->player}});
}

static void act_as_host(Ui *ui, Action action) {
    if (!client_is_host(&ui->client))
        ui_toast(ui, "only the room's host can do that");
    else if (action == ACTION_START)
        ui_send(ui, (Message){MSG_START});
    else if (action == ACTION_ADD_BOT && mode_is_played_alone(&ui->client))
        ui_toast(ui, "a time trial is for one player: choose the mode race to add bots");
    else if (action == ACTION_ADD_BOT &&
             mode_row(&client_room(&ui->client)->settings)->screens->bots_are_alike)
        add_bot(ui, "2");
    else if (action == ACTION_ADD_BOT)
        ui_ask(ui, PROMPT_ONE_KEY,
               "Bot: 1 easy  2 medium  3 hard  4 optimal  5 wall-follower  6 expert", 1, add_bot);
    else if (action == ACTION_KICK)
        ask_to_kick(ui);
    else if (!state.on_racers)
        change_setting(ui, (action == ACTION_RIGHT) - (action == ACTION_LEFT));
}

static void swap_roles(Ui *ui) {
    const SeatInfo *seat = client_seat(&ui->client);
    if (!seat || !seat->role)
        return;
    bool explores = strcmp(seat->role, ROLE_NAMES[EXPLORER]) == 0;
    ui_send(ui, (Message){MSG_ROLE, .role = {false, ROLE_NAMES[explores ? NAVIGATOR : EXPLORER]}});
}

static void move_cursor(const RoomInfo *room, int delta) {
    if (state.on_racers) {
        state.racer += (uint32_t)delta;
        return;
    }
    do
        state.setting =
            (uint32_t)((int)(state.setting + SETTING_ROW_COUNT) + delta) % SETTING_ROW_COUNT;
    while (!setting_applies(state.setting, room));
}

static void act(Ui *ui, Action action) {
    if (prompt_is_open(&ui->prompt))
        return; /* The cursor stays on the row that is being typed. */
    if (action == ACTION_UP || action == ACTION_DOWN)
        move_cursor(client_room(&ui->client), action == ACTION_UP ? -1 : 1);
    else if (action == ACTION_SWITCH)
        state.on_racers = !state.on_racers;
    else if (action == ACTION_CONFIRM)
        ui_toggle_ready(ui);
    else if (action == ACTION_INVITE && invite_url(ui))
        ui->app->open(ui, &INVITE_SCREEN);
    else if (action == ACTION_INVITE)
        ui_toast(ui, "this server has no play in browsers");
    else if (action == ACTION_SWAP)
        swap_roles(ui);
    else if (action == ACTION_WATCH)
        ui_send(ui, (Message){MSG_ROLE, .role = {client_seat(&ui->client) != NULL}});
    else if (action == ACTION_BACK && ui->is_local)
        ui->results_dismissed = false;
    else if (action == ACTION_BACK)
        ui_ask_to_leave(ui);
    else if (action != ACTION_FORFEIT && action != ACTION_CANCEL && action != ACTION_FLARE)
        act_as_host(ui, action);
}

static bool take(Ui *ui, Message *message) {
    const RoomInfo *room = &message->room;
    if (message->type == MSG_LEFT)
        memset(&state, 0, sizeof state);
    if (message->type != MSG_ROOM)
        return false;
    if (state.host && state.host != room->host && client_is_host(&ui->client))
        chat_add_news(&ui->chat, "You are the host now.");
    if (client_seat(&ui->client) &&
        (room->phase == PHASE_PREPARING || room->phase == PHASE_COUNTDOWN))
        ui->app->close_all(ui);
    /* Someone who stays on the results never sees this screen's warning. */
    if (room->seed_chosen && !state.seed_chosen && client_results(&ui->client) &&
        !client_is_host(&ui->client))
        ui_toast(ui, "the host chose the seed of the next maze, and may know it");
    state.host = room->host;
    state.seed_chosen = room->seed_chosen;
    return false;
}

const Screen ROOM_SCREEN = {
    .act = act, .message = take, .draw = draw, .claims = CLAIM(ACTION_INVITE)};
