#include "client/tui/screens/lobby.h"

#include <string.h>

#include "base/text.h"
#include "client/tui/screens/company.h"
#include "client/tui/screens/event/events.h"
#include "client/tui/screens/event/list.h"
#include "client/tui/screens/event/page.h"
#include "client/tui/screens/link_code.h"
#include "client/tui/screens/records/history.h"
#include "client/tui/screens/records/leaderboard_list.h"
#include "client/tui/screens/records/ratings.h"
#include "client/tui/screens/records/stats.h"
#include "client/tui/screens/setting_rows.h"

enum { REFRESH_MS = 2000, MOST_WIDTH = 78, MOST_ROWS = 34, WIDE_FROM = 66 };
enum { GAPS_FROM_ROWS = 25, LOGO_FROM_ROWS = 30, GOOD_LIST_ROWS = 4, GOOD_EVENTS = 2 };
enum { BRIEF_COLUMNS = 27, LEAST_LIST_ROWS = 3, LEAST_MENU_ROWS = 3, MOST_EVENTS = 5 };

static struct {
    Message rooms;
    Millis asked_at;
    uint32_t offset;
    uint32_t cursor;
    uint32_t event_rows; /* as last drawn */
    RoomCode wanted;
    bool wants_to_watch;
} lobby;

void lobby_join(Ui *ui, Join join) {
    text_copy(lobby.wanted.text, sizeof lobby.wanted.text, join.code);
    lobby.wants_to_watch = join.spectate;
    ui_send(ui, (Message){MSG_JOIN, .join = join});
}

static void join_with_password(Ui *ui, const char *password) {
    ui_send(ui, (Message){MSG_JOIN, .join = {lobby.wanted.text, password, lobby.wants_to_watch}});
}

static void join_by_code(Ui *ui, const char *code) {
    Problem problem;
    if (room_code_parse(code, &lobby.wanted, &problem))
        join_with_password(ui, NULL);
    else
        ui_toast(ui, problem.text);
}

/* An item opens a screen, or asks for a room code, or else sends its request. */
static const struct {
    const char *label;
    const char *about;
    Message request;
    const Screen *screen;
    bool asks_for_code;
} MENU[] = {
    {"Quick race",
     "race whoever comes next, or ghosts and bots",
     {MSG_QUICK, .quick = {{true, true}}}},
    {"New room",
     "choose the maze, invite friends, add bots",
     {MSG_CREATE, .settings = {.first_to = {true, 3}, .auto_window = {true, true}}}},
    {"Join by code", "for a room that is not listed", .asks_for_code = true},
    {"Time trial",
     "alone against the clock, with splits and ghosts",
     {MSG_CREATE, .settings = {.mode = "solo"}}},
    {"Daily maze",
     "the same for everyone; your first attempt counts",
     {MSG_CREATE, .settings = {.daily = {true, true}, .is_private = {true, true}}}},
    {"Average of 5",
     "five fresh mazes; the best and worst are dropped",
     {MSG_CREATE, .settings = {.mode = "solo", .average = {true, true}}}},
    {"Rated race", "meet players of your level, and climb the ladder", {MSG_QUEUE}},
    {"Co-op ruins",
     "five levels for two, with a friend or a bot",
     {MSG_CREATE, .settings = {.mode = "ruins"}}},
    {"Ratings", "the ladder, and your rating over time", .screen = &RATINGS_SCREEN},
    {"Leaderboards", "the best times, and their replays", .screen = &LEADERBOARD_LIST_SCREEN},
    {"Your games", "your history and your bests", .screen = &HISTORY_SCREEN},
    {"Events", "time attacks, heats and tournaments", .screen = &EVENT_LIST_SCREEN},
    {"Statistics", "your trend, your lost time and your daily streak", .screen = &STATS_SCREEN},
};
enum { MENU_COUNT = COUNT_OF(MENU) };

static const char *const LOGO[] = {
    "┌┬┐ ┌─┐ ╶─┐ ┌─╴ ┌─┐ ┌─┐ ┌─╴ ┌─╴",
    "│││ ├─┤ ┌─┘ ├─╴ ├┬┘ ├─┤ │   ├─╴",
    "╵╵╵ ╵ ╵ └─╴ └─╴ ╵└╴ ╵ ╵ └─╴ └─╴",
};

static const Rooms *listed(void) {
    return &lobby.rooms.rooms;
}

static const EventList *events_listed(void) {
    return &events_list()->answer.events;
}

/* The cursor goes through the menu, the events on show, and then the rooms. */
static uint32_t first_room_row(void) {
    return MENU_COUNT + lobby.event_rows;
}

static uint32_t refresh_list(Ui *ui) {
    Millis now = ui->client.now;
    if (!lobby.asked_at || now >= lobby.asked_at + REFRESH_MS) {
        if (lobby.offset >= listed()->total)
            lobby.offset = 0;
        lobby.asked_at = now;
        client_send(&ui->client, &(Message){MSG_LIST, .list = {lobby.offset}});
    }
    return (uint32_t)(lobby.asked_at + REFRESH_MS - now);
}

static void draw_menu(Rect area) {
    for (uint32_t item = first_visible_row(lobby.cursor, MENU_COUNT, area.height);
         item < MENU_COUNT; item++) {
        bool selected = lobby.cursor == item;
        Pen pen = pen_next_row(&area);
        pen_write(&pen, attr(STYLE_ACCENT), selected ? glyph(" ▸ ", " > ") : "   ");
        pen_printf(&pen, attr(selected ? STYLE_SELECTED : STYLE_STRONG), " %-13s",
                   MENU[item].label);
        pen_printf(&pen, attr(STYLE_FAINT), "  %s", MENU[item].about);
    }
}

static bool can_watch(void) {
    return lobby.cursor < MENU_COUNT ? MENU[lobby.cursor].asks_for_code
                                     : lobby.cursor >= first_room_row();
}

static bool is_on_rated_room(void) {
    uint32_t row = lobby.cursor - first_room_row();
    return row < listed()->rooms_count && listed()->rooms[row].rated.value;
}

static void draw_room(Pen pen, const RoomSummary *room, bool selected) {
    static const char *const DOING[PHASE_COUNT] = {"waiting", "starting", "starting", "racing",
                                                   "waiting"};
    Attr with = attr(selected ? STYLE_SELECTED : STYLE_PLAIN);
    bool wide = pen.width >= WIDE_FROM;
    pen_printf(&pen, selected ? with : attr(STYLE_STRONG), "%-6s  ", room->code);
    pen_printf(&pen, with, "%2u racer%s %-9s", room->racers, room->racers == 1 ? " " : "s",
               DOING[room->phase]);
    if (wide)
        pen_column(&pen, with, BRIEF_COLUMNS, settings_in_brief(&room->settings).text);
    const char *lock = room->locked ? " locked" : "";
    Pen right = pen_cut_right(&pen, (int)strlen(lock));
    pen_write(&right, with, lock);
    pen_repeat(&pen, with, " ", wide);
    Text host =
        formatted("%s%s", room->host_name ? room->host_name : "", room->host_bot ? " (bot)" : "");
    pen_column(&pen, with, pen.width, room->rated.value ? "rated: watch only" : host.text);
}

static void draw_rooms(Rect area) {
    const Rooms *rooms = listed();
    Text title = formatted("Rooms: %u", rooms->total);
    Rect list = draw_box(area, title.text, lobby.cursor >= first_room_row());
    if (rooms->rooms_count == 0)
        draw_paragraph(&list, attr(STYLE_FAINT), "None is open yet. Yours can be the first.");
    uint32_t wanted = lobby.cursor - min_u32(lobby.cursor, first_room_row());
    for (uint32_t i = first_visible_row(wanted, rooms->rooms_count, list.height);
         i < rooms->rooms_count && list.height > 0; i++)
        draw_room(pen_next_row(&list), &rooms->rooms[i], lobby.cursor == first_room_row() + i);
}

static uint32_t count_open_events(void) {
    const EventList *list = events_listed();
    uint32_t count = 0;
    while (list->offset == 0 && count < list->events_count &&
           list->events[count].state != EVENT_CLOSED)
        count++;
    return count;
}

/* The cursor stays on its room when events come and go above it. */
static void fit_events(int rows) {
    int beside_menu = rows - MENU_COUNT - LEAST_LIST_ROWS - 2;
    bool has_room = rows - LEAST_MENU_ROWS - LEAST_LIST_ROWS - 2 > 0;
    uint32_t most = has_room ? (uint32_t)clamp_int(beside_menu, 1, MOST_EVENTS) : 0;
    uint32_t shown = min_u32(count_open_events(), most);
    if (lobby.cursor >= first_room_row())
        lobby.cursor += shown - lobby.event_rows;
    lobby.event_rows = shown;
    lobby.cursor = min_u32(lobby.cursor, first_room_row() + listed()->rooms_count - 1);
}

static void draw_events(const Ui *ui, Rect area) {
    uint32_t selected = lobby.cursor - MENU_COUNT;
    Text title = formatted("Events: %u", count_open_events());
    Rect list = draw_box(area, title.text, selected < lobby.event_rows);
    list = (Rect){list.x - 1, list.y, list.width + 1, list.height};
    for (uint32_t i = 0; i < lobby.event_rows; i++)
        event_list_draw_row(ui, pen_next_row(&list), &events_listed()->events[i], i == selected);
}

/* Other machines of the player's own can import the name, so only ssh needs a code. */
static bool offers_link(const Ui *ui) {
    return ui->client.ssh_port && !ui->client.is_guest;
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    area = rect_page(area, MOST_WIDTH, MOST_ROWS);
    int gap = area.height >= GAPS_FROM_ROWS;
    bool has_logo = area.height >= LOGO_FROM_ROWS && style_is_unicode();
    header_draw(&ui->client, pen_next_row(&area), has_logo ? "Lobby" : "mazerace Lobby");
    for (size_t i = 0; has_logo && i < COUNT_OF(LOGO); i++)
        draw_centred_line(&area, attr(STYLE_ACCENT), LOGO[i]);

    Text who = formatted("%s%s on %s", ui->client.name, ui->client.is_guest ? " (guest)" : "",
                         address_format(ui->address).text);
    draw_centred_line(&area, attr(STYLE_FAINT), who.text);
    rect_cut_top(&area, gap);
    int events_wanted = (int)min_u32(count_open_events(), GOOD_EVENTS);
    int spare = area.height - gap - MENU_COUNT - GOOD_LIST_ROWS - events_wanted;
    company_draw(ui, &area, spare);
    fit_events(area.height - gap);
    int events_height = lobby.event_rows ? (int)lobby.event_rows + 2 : 0;
    int menu_height = clamp_int(MENU_COUNT, 0, area.height - events_height - LEAST_LIST_ROWS);
    draw_menu(rect_cut_top(&area, menu_height));
    rect_cut_top(&area, gap && area.height > events_height + LEAST_LIST_ROWS);
    draw_events(ui, rect_cut_top(&area, events_height));
    draw_rooms(area);

    const char *way_in = is_on_rated_room() ? "watch" : "join";
    hints_add(hints, ACTION_CONFIRM, lobby.cursor < first_room_row() ? "choose" : way_in);
    if (can_watch() && !is_on_rated_room())
        hints_add(hints, ACTION_WATCH, "watch");
    if (company_is_offered())
        hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_DOWN, "next");
    if (offers_link(ui))
        hints_add(hints, ACTION_INVITE, "link name");
    if (listed()->total > ROOMS_PER_PAGE)
        hints_add(hints, ACTION_SWITCH, "more rooms");
    uint32_t rooms_due = refresh_list(ui);
    events_list()->cursor = 0;
    return min_u32(rooms_due, events_refresh_list(ui));
}

static void choose(Ui *ui, bool to_watch) {
    uint32_t cursor = lobby.cursor;
    lobby.wants_to_watch = to_watch || is_on_rated_room();
    if (cursor < MENU_COUNT && MENU[cursor].screen)
        ui->app->open(ui, MENU[cursor].screen);
    else if (cursor < MENU_COUNT && MENU[cursor].asks_for_code)
        ui_ask(ui, PROMPT_TEXT, "Room code:", 20, join_by_code);
    else if (cursor < MENU_COUNT)
        ui_send(ui, MENU[cursor].request);
    else if (cursor - MENU_COUNT < min_u32(lobby.event_rows, count_open_events()))
        event_page_open(ui, events_listed()->events[cursor - MENU_COUNT].id);
    else if (cursor - first_room_row() < listed()->rooms_count)
        join_by_code(ui, listed()->rooms[cursor - first_room_row()].code);
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_UP && lobby.cursor > 0) {
        lobby.cursor--;
    } else if (action == ACTION_DOWN) {
        lobby.cursor += lobby.cursor + 1 < first_room_row() + listed()->rooms_count;
    } else if (action == ACTION_CONFIRM || (action == ACTION_WATCH && can_watch())) {
        choose(ui, action == ACTION_WATCH);
    } else if (action == ACTION_SWITCH) {
        lobby.offset += ROOMS_PER_PAGE;
        lobby.asked_at = 0;
    } else if (action == ACTION_CHAT) {
        company_chat(ui);
    } else if (action == ACTION_INVITE && offers_link(ui)) {
        ui->app->open(ui, &LINK_CODE_SCREEN);
    } else if (action == ACTION_BOARDS) {
        ui->app->open(ui, &LEADERBOARD_LIST_SCREEN);
    }
}

static bool take(Ui *ui, Message *message) {
    company_take(ui, message);
    if (message->type == MSG_ROOMS)
        message_keep(&lobby.rooms, message);
    if (message->type == MSG_LEFT)
        lobby.asked_at = 0;
    ErrorCode code =
        message->type == MSG_ERROR ? error_code_named(message->error.code) : ERROR_NONE;
    if (code != ERROR_PASSWORD_NEEDED && code != ERROR_WRONG_PASSWORD)
        return false;
    ui_ask(ui, PROMPT_SECRET,
           code == ERROR_PASSWORD_NEEDED ? "Password:" : "Wrong password. Again:",
           PASSWORD_MAX_BYTES, join_with_password);
    return true;
}

static void leave(void) {
    message_free(&lobby.rooms);
    company_free();
}

const Screen LOBBY_SCREEN = {.act = act,
                             .message = take,
                             .draw = draw,
                             .leave = leave,
                             .claims = CLAIM_RECORDS | CLAIM(ACTION_INVITE)};
