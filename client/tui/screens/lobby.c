/* The server's lobby: a menu of ways to play and of records, and the rooms listed. */
#include <string.h>

#include "client/tui/app.h"
#include "client/tui/screens/setting_rows.h"

enum { REFRESH_MS = 2000, MOST_WIDTH = 78, MOST_ROWS = 34, LOGO_FROM_ROWS = 18, WIDE_FROM = 66 };
enum { BRIEF_COLUMNS = 27, LEAST_LIST_ROWS = 3, LEAST_MENU_ROWS = 3, MOST_EVENTS = 5 };

static void join_by_code(App *app, const char *code) {
    Problem problem;
    if (room_code_parse(code, &app->lobby.wanted, &problem))
        app_join(app, NULL);
    else
        app_toast(app, problem.text);
}

static void ask_for_code(App *app) {
    app_ask(app, PROMPT_TEXT, "Room code:", 20, join_by_code);
}

static void race_quickly(App *app) {
    app_send(app, (Message){MSG_QUICK});
}

static void create_room(App *app) {
    app_send(app, (Message){MSG_CREATE, .settings = {0}});
}

static void create_trial(App *app) {
    app_send(app, (Message){MSG_CREATE, .settings = {MODES[MODE_SOLO].name}});
}

static void create_daily(App *app) {
    app_send(app,
             (Message){MSG_CREATE, .settings = {.daily = some(true), .is_private = some(true)}});
}

static const struct {
    const char *label;
    const char *about;
    void (*choose)(App *app);
    bool can_watch;
} MENU[] = {
    {"Quick race", "race whoever comes next", race_quickly},
    {"New room", "choose the maze, invite friends, add bots", create_room},
    {"Join by code", "for a room that is not listed", ask_for_code, true},
    {"Time trial", "alone against the clock, with splits and ghosts", create_trial},
    {"Daily maze", "the same for everyone; your first attempt counts", create_daily},
    {"Leaderboards", "the best times, and their replays", boards_open},
    {"Your games", "your history and your bests", history_open},
    {"Events", "time attacks, heats and knockouts", events_open_list},
};
enum { MENU_COUNT = COUNT_OF(MENU) };

static const char *const LOGO[] = {
    "┌┬┐ ┌─┐ ╶─┐ ┌─╴ ┌─┐ ┌─┐ ┌─╴ ┌─╴",
    "│││ ├─┤ ┌─┘ ├─╴ ├┬┘ ├─┤ │   ├─╴",
    "╵╵╵ ╵ ╵ └─╴ └─╴ ╵└╴ ╵ ╵ └─╴ └─╴",
};

static const Rooms *listed(const App *app) {
    return &app->lobby.rooms.rooms;
}

static const EventList *events_listed(const App *app) {
    return &app->events.list.answer.events;
}

/* The cursor goes through the menu, the events on show, and then the rooms. */
static uint32_t first_room_row(const App *app) {
    return MENU_COUNT + app->lobby.event_rows;
}

static uint32_t refresh_list(App *app) {
    Millis now = app->client.now;
    if (!app->lobby.asked_at || now >= app->lobby.asked_at + REFRESH_MS) {
        if (app->lobby.offset >= listed(app)->total)
            app->lobby.offset = 0;
        app->lobby.asked_at = now;
        client_send(&app->client, &(Message){MSG_LIST, .list = {app->lobby.offset}});
    }
    return (uint32_t)(app->lobby.asked_at + REFRESH_MS - now);
}

static void draw_menu(const App *app, Rect area) {
    for (uint32_t item = first_in_sight(app->lobby.cursor, MENU_COUNT, area.height);
         item < MENU_COUNT; item++) {
        bool selected = app->lobby.cursor == item;
        Pen pen = pen_next_row(&area);
        pen_write(&pen, attr(STYLE_ACCENT), selected ? glyph(" ▸ ", " > ") : "   ");
        pen_printf(&pen, attr(selected ? STYLE_SELECTED : STYLE_STRONG), " %-13s",
                   MENU[item].label);
        pen_printf(&pen, attr(STYLE_FAINT), "  %s", MENU[item].about);
    }
}

static bool can_watch(const App *app) {
    return app->lobby.cursor < MENU_COUNT ? MENU[app->lobby.cursor].can_watch
                                          : app->lobby.cursor >= first_room_row(app);
}

static void draw_room(Pen pen, const RoomSummary *room, bool selected) {
    static const char *const DOING[PHASE_COUNT] = {"waiting", "starting", "starting", "racing",
                                                   "waiting"};
    Attr with = attr(selected ? STYLE_SELECTED : STYLE_PLAIN);
    bool wide = pen.room >= WIDE_FROM;
    pen_printf(&pen, selected ? with : attr(STYLE_STRONG), "%-6s  ", room->code);
    pen_printf(&pen, with, "%2u racer%s %-9s", room->racers, room->racers == 1 ? " " : "s",
               DOING[room->phase]);
    if (wide)
        pen_column(&pen, with, BRIEF_COLUMNS, settings_in_brief(&room->settings).text);
    const char *lock = room->locked ? " locked" : "";
    Pen right = pen_cut_right(&pen, (int)strlen(lock));
    pen_write(&right, with, lock);
    pen_repeat(&pen, with, " ", wide);
    char host[NAME_SIZE + 8];
    snprintf(host, sizeof host, "%s%s", room->host_name ? room->host_name : "",
             room->host_bot ? " (bot)" : "");
    pen_column(&pen, with, pen.room, host);
}

static void draw_rooms(const App *app, Rect area) {
    const Rooms *rooms = listed(app);
    char title[32];
    snprintf(title, sizeof title, "Rooms: %u", rooms->total);
    Rect list = draw_box(area, title, app->lobby.cursor >= first_room_row(app));
    if (rooms->rooms_count == 0)
        draw_paragraph(&list, attr(STYLE_FAINT), "None is open yet. Yours can be the first.");
    uint32_t wanted = app->lobby.cursor - min_u32(app->lobby.cursor, first_room_row(app));
    for (uint32_t i = first_in_sight(wanted, rooms->rooms_count, list.height);
         i < rooms->rooms_count && list.height > 0; i++)
        draw_room(pen_next_row(&list), &rooms->rooms[i],
                  app->lobby.cursor == first_room_row(app) + i);
}

static uint32_t count_open_events(const App *app) {
    const EventList *list = events_listed(app);
    uint32_t count = 0;
    while (list->offset == 0 && count < list->events_count &&
           list->events[count].state != EVENT_CLOSED)
        count++;
    return count;
}

/* The cursor stays on its room when events come and go above it. */
static void fit_events(App *app, int rows) {
    int beside_menu = rows - MENU_COUNT - LEAST_LIST_ROWS - 2;
    bool has_room = rows - LEAST_MENU_ROWS - LEAST_LIST_ROWS - 2 > 0;
    uint32_t most = has_room ? (uint32_t)clamp_int(beside_menu, 1, MOST_EVENTS) : 0;
    uint32_t shown = min_u32(count_open_events(app), most);
    if (app->lobby.cursor >= first_room_row(app))
        app->lobby.cursor += shown - app->lobby.event_rows;
    app->lobby.event_rows = shown;
    app->lobby.cursor =
        min_u32(app->lobby.cursor, first_room_row(app) + listed(app)->rooms_count - 1);
}

static void draw_events(const App *app, Rect area) {
    uint32_t selected = app->lobby.cursor - MENU_COUNT;
    char title[32];
    snprintf(title, sizeof title, "Events: %u", count_open_events(app));
    Rect list = draw_box(area, title, selected < app->lobby.event_rows);
    list = (Rect){list.x - 1, list.y, list.width + 1, list.height};
    for (uint32_t i = 0; i < app->lobby.event_rows; i++)
        events_draw_row(app, pen_next_row(&list), &events_listed(app)->events[i], i == selected);
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    area = rect_centred(area, clamp_int(area.width - 2, 0, MOST_WIDTH), MOST_ROWS);
    int gap = area.height >= LOGO_FROM_ROWS;
    bool has_logo = gap && style_is_unicode();
    app_draw_header(app, pen_next_row(&area), has_logo ? "Lobby" : "mazerace Lobby");
    for (size_t i = 0; has_logo && i < COUNT_OF(LOGO); i++)
        pen_write_centred(pen_next_row(&area), attr(STYLE_ACCENT), LOGO[i]);

    char who[sizeof(AddressText) + NAME_SIZE + 16];
    snprintf(who, sizeof who, "%s%s on %s", app->client.name,
             app->client.is_guest ? " (guest)" : "", address_format(&app->options->address).text);
    pen_write_centred(pen_next_row(&area), attr(STYLE_FAINT), who);
    rect_cut_top(&area, gap);
    fit_events(app, area.height - gap);
    int events_height = app->lobby.event_rows ? (int)app->lobby.event_rows + 2 : 0;
    int menu_height = clamp_int(MENU_COUNT, 0, area.height - events_height - LEAST_LIST_ROWS);
    draw_menu(app, rect_cut_top(&area, menu_height));
    rect_cut_top(&area, gap && area.height > events_height + LEAST_LIST_ROWS);
    draw_events(app, rect_cut_top(&area, events_height));
    draw_rooms(app, area);

    hints_add(hints, ACTION_CONFIRM, app->lobby.cursor < first_room_row(app) ? "choose" : "join");
    if (can_watch(app))
        hints_add(hints, ACTION_WATCH, "watch");
    hints_add(hints, ACTION_DOWN, "next");
    if (listed(app)->total > ROOMS_PER_PAGE)
        hints_add(hints, ACTION_SWITCH, "more rooms");
    uint32_t rooms_due = refresh_list(app);
    app->events.list.cursor = 0;
    return min_u32(rooms_due, events_refresh_list(app));
}

static void choose(App *app, bool to_watch) {
    uint32_t cursor = app->lobby.cursor;
    app->lobby.wants_to_watch = to_watch;
    if (cursor < MENU_COUNT)
        MENU[cursor].choose(app);
    else if (cursor - MENU_COUNT < min_u32(app->lobby.event_rows, count_open_events(app)))
        events_open_page(app, events_listed(app)->events[cursor - MENU_COUNT].id);
    else if (cursor - first_room_row(app) < listed(app)->rooms_count)
        join_by_code(app, listed(app)->rooms[cursor - first_room_row(app)].code);
}

static void act(App *app, Action action) {
    if (action == ACTION_UP && app->lobby.cursor > 0) {
        app->lobby.cursor--;
    } else if (action == ACTION_DOWN) {
        app->lobby.cursor += app->lobby.cursor + 1 < first_room_row(app) + listed(app)->rooms_count;
    } else if (action == ACTION_CONFIRM || (action == ACTION_WATCH && can_watch(app))) {
        choose(app, action == ACTION_WATCH);
    } else if (action == ACTION_SWITCH) {
        app->lobby.offset += ROOMS_PER_PAGE;
        app->lobby.asked_at = 0;
    } else if (action == ACTION_BOARDS) {
        boards_open(app);
    } else if (action == ACTION_HISTORY) {
        history_open(app);
    }
}

const Screen LOBBY_SCREEN = {draw, act, .claims = CLAIM_RECORDS};
