/* An event's room before its game: who is here, and how long there is to wait. */
#include <string.h>

#include "base/duration.h"
#include "client/core/event_words.h"
#include "client/tui/app.h"

enum {
    MOST_COLUMNS = 78,
    MOST_ROWS = 24,
    TWO_PANES_FROM = 60,
    ROOMY_ROWS = 14,
    SEATS_COLUMNS = 32
};

static const MatchInfo *match_of(const App *app) {
    const EventPage *page = events_fresh_page(app);
    uint32_t stage = events_room(app)->stage;
    return page && stage < page->matches_count ? &page->matches[stage] : NULL;
}

static bool is_seated(const RoomInfo *room, const char *name) {
    for (uint32_t i = 0; i < room->seats_count; i++)
        if (strcmp(room->seats[i].badge.name, name) == 0)
            return true;
    return false;
}

static void draw_seats(const App *app, Rect area) {
    const RoomInfo *room = client_room(&app->client);
    const MatchInfo *match = match_of(app);
    char title[32];
    snprintf(title, sizeof title, "Checked in: %u", room->seats_count);
    area = draw_box(area, title, false);
    const SeatInfo *own = client_seat(&app->client);
    uint32_t first =
        first_in_sight(own ? (uint32_t)(own - room->seats) : 0, room->seats_count, area.height);
    for (const SeatInfo *seat = room->seats + first; seat < room->seats + room->seats_count;
         seat++) {
        Pen pen = pen_next_row(&area);
        pen_write_right(&pen, attr(STYLE_WARNING), seat->away ? "away" : "");
        pen_racer(&pen, &seat->badge, seat == own);
    }
    for (uint32_t i = 0; match && i < match->sides_count; i++) {
        if (!match->sides[i].name || is_seated(room, match->sides[i].name))
            continue;
        Pen pen = pen_next_row(&area);
        pen_write_right(&pen, attr(STYLE_FAINT), "not here");
        pen_printf(&pen, attr(STYLE_FAINT), "    %s", match->sides[i].name);
    }
}

/* The date moves when the organiser extends the event, which the page hears of first. */
static Optional due_of(const App *app) {
    const EventPage *page = client_seat(&app->client) ? events_fresh_page(app) : NULL;
    const RoomEvent *event = events_room(app);
    if (page && event->stage < page->heats_count)
        return some(page->heats[event->stage].starts);
    return page && match_of(app) && match_of(app)->due.set ? match_of(app)->due : event->due;
}

static Problem headline(const App *app) {
    const RoomInfo *room = client_room(&app->client);
    Optional due = due_of(app);
    Date now = client_date(&app->client);
    uint32_t watched_s = (uint32_t)((app->client.now - app->events.came_at) / 1000);
    uint32_t delay_s = room->event->spectator_delay_s.value;
    bool is_match = room->event->format == EVENT_KNOCKOUT, waits = room->phase == PHASE_LOBBY;
    Problem text = {"About to start"};
    if (!client_seat(&app->client))
        now -= min_u32(now, delay_s);
    if (!waits && watched_s < delay_s)
        problem_set(&text, "The picture comes in %s", span_text(delay_s - watched_s).text);
    else if (waits && due.set && due.value > now)
        problem_set(&text, "%s in %s", is_match ? "Deadline" : "Starts",
                    span_text(due.value - now).text);
    else if (waits && is_match)
        problem_set(&text, "The deadline has come");
    return text;
}

static Problem explanation(const App *app) {
    const RoomEvent *event = events_room(app);
    if (!client_seat(&app->client))
        return event_room_delay_note(event);
    if (event->format == EVENT_HEATS)
        return (Problem){"Stay here: the heat starts by itself."};
    if (event->format == EVENT_KNOCKOUT)
        return (Problem){"The game starts when you are both here. A no-show loses the match."};
    return (Problem){"The attempt counts from go."};
}

static void draw_centred(Rect *area, Style style, const char *text) {
    if (paragraph_rows(text, area->width) == 1)
        pen_write_centred(pen_next_row(area), attr(style), text);
    else
        draw_paragraph(area, attr(style), text);
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    const RoomEvent *event = events_room(app);
    bool plays = client_seat(&app->client) != NULL;
    area = rect_centred(area, clamp_int(area.width - 2, 0, MOST_COLUMNS), MOST_ROWS);
    bool roomy = area.height >= ROOMY_ROWS;
    app_draw_header(app, pen_next_row(&area), event->name);
    Pen pen = pen_next_row(&area);
    pen_write(&pen, attr(STYLE_PLAIN), event_room_round(app).text);
    const MatchInfo *match = match_of(app);
    if (match && plays)
        pen_printf(&pen, attr(STYLE_PLAIN), ", best of %u: %s", events_page(app)->plan.best_of,
                   event_score_words(match).text);
    rect_cut_top(&area, roomy);
    draw_centred(&area, STYLE_ACCENT, headline(app).text);
    draw_centred(&area, STYLE_PLAIN, explanation(app).text);
    rect_cut_top(&area, roomy);
    if (area.width >= TWO_PANES_FROM) {
        draw_seats(app, rect_cut_left(&area, SEATS_COLUMNS));
        chat_draw(&app->chat, draw_box(area, "Chat", false), true);
    } else {
        draw_seats(app, area);
    }

    if (plays)
        hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_SWITCH, event->format == EVENT_KNOCKOUT ? "bracket" : "event");
    hints_add(hints, ACTION_BACK, "leave");
    return events_refresh_page(app);
}

static void act(App *app, Action action) {
    if (action == ACTION_SWITCH) {
        app->events.tab = TAB_STAGES;
        app_open(app, &EVENT_SCREEN);
    } else if (action == ACTION_BACK) {
        app_ask_to_leave(app);
    }
}

const Screen EVENT_WAIT_SCREEN = {draw, act, .help = &EVENT_GAME_HELP};
