/* An event's room before its game: who is here, and how long there is to wait. */
#include <string.h>

#include "base/duration.h"
#include "client/core/event_words.h"
#include "client/tui/screens/event/events.h"
#include "client/tui/screens/event/page.h"
#include "client/tui/screens/event/room.h"

enum {
    MOST_COLUMNS = 78,
    MOST_ROWS = 24,
    TWO_PANES_FROM = 60,
    ROOMY_ROWS = 14,
    SEATS_COLUMNS = 32
};

static const MatchInfo *match_of(const Ui *ui) {
    const EventPage *page = events_fresh_page();
    uint32_t stage = client_event(&ui->client)->stage;
    return page && stage < page->matches_count ? &page->matches[stage] : NULL;
}

static bool is_seated(const RoomInfo *room, const char *name) {
    for (uint32_t i = 0; i < room->seats_count; i++)
        if (strcmp(room->seats[i].badge.name, name) == 0)
            return true;
    return false;
}

static void draw_seats(const Ui *ui, Rect area) {
    const RoomInfo *room = client_room(&ui->client);
    const MatchInfo *match = match_of(ui);
    area = draw_box(area, formatted("Checked in: %u", room->seats_count).text, false);
    const SeatInfo *own = client_seat(&ui->client);
    uint32_t first =
        first_visible_row(own ? (uint32_t)(own - room->seats) : 0, room->seats_count, area.height);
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

/* The page's date is preferred, because it is the first to change when the event is extended. */
static Optional due_of(const Ui *ui) {
    const EventPage *page = client_seat(&ui->client) ? events_fresh_page() : NULL;
    const RoomEvent *event = client_event(&ui->client);
    if (page && event->stage < page->heats_count)
        return some(page->heats[event->stage].starts);
    return page && match_of(ui) && match_of(ui)->due.set ? match_of(ui)->due : event->due;
}

static Text headline(const Ui *ui) {
    const RoomInfo *room = client_room(&ui->client);
    Optional due = due_of(ui);
    Date now = client_date(&ui->client);
    uint32_t watched_s = (uint32_t)((ui->client.now - events_arrived_at()) / 1000);
    uint32_t delay_s = room->event->spectator_delay_s.value;
    bool is_match = stage_kind(room->event->format) == STAGE_MATCH,
         waits = room->phase == PHASE_LOBBY;
    Text text = {"About to start"};
    if (!client_seat(&ui->client))
        now -= min_u32(now, delay_s);
    if (!waits && watched_s < delay_s)
        text = formatted("The picture comes in %s", span_text(delay_s - watched_s).text);
    else if (waits && due.set && due.value > now)
        text = formatted("%s in %s", is_match ? "Deadline" : "Starts",
                         span_text(due.value - now).text);
    else if (waits && is_match)
        text = formatted("The deadline has come");
    return text;
}

static Text explanation(const Ui *ui) {
    const RoomEvent *event = client_event(&ui->client);
    if (!client_seat(&ui->client))
        return event_room_delay_note(event);
    if (stage_kind(event->format) == STAGE_HEAT)
        return (Text){"Stay here: the heat starts by itself."};
    if (stage_kind(event->format) == STAGE_MATCH)
        return (Text){"The game starts when you are both here. A no-show loses the match."};
    return (Text){"The attempt counts from go."};
}

static void draw_centred(Rect *area, Style style, const char *text) {
    if (paragraph_rows(text, area->width) == 1)
        draw_centred_line(area, attr(style), text);
    else
        draw_paragraph(area, attr(style), text);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const RoomEvent *event = client_event(&ui->client);
    bool plays = client_seat(&ui->client) != NULL;
    area = rect_page(area, MOST_COLUMNS, MOST_ROWS);
    bool roomy = area.height >= ROOMY_ROWS;
    header_draw(&ui->client, pen_next_row(&area), event->name);
    Pen pen = pen_next_row(&area);
    pen_write(&pen, attr(STYLE_PLAIN), capitalised(event->title).text);
    const MatchInfo *match = match_of(ui);
    if (match && plays)
        pen_printf(&pen, attr(STYLE_PLAIN), ", best of %u: %s", events_page()->plan.best_of,
                   event_score_words(match).text);
    rect_cut_top(&area, roomy);
    draw_centred(&area, STYLE_ACCENT, headline(ui).text);
    draw_centred(&area, STYLE_PLAIN, explanation(ui).text);
    rect_cut_top(&area, roomy);
    if (area.width >= TWO_PANES_FROM) {
        draw_seats(ui, rect_cut_left(&area, SEATS_COLUMNS));
        chat_draw(&ui->chat, draw_box(area, "Chat", false), true);
    } else {
        draw_seats(ui, area);
    }

    if (plays)
        hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_SWITCH, stage_kind(event->format) == STAGE_MATCH ? "matches" : "event");
    hints_add(hints, ACTION_BACK, "leave");
    return events_refresh_page(ui);
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_SWITCH)
        ui->app->open(ui, &EVENT_SCREEN);
    else if (action == ACTION_BACK)
        ui_ask_to_leave(ui);
}

const Screen EVENT_WAIT_SCREEN = {.act = act, .draw = draw, .help = &EVENT_GAME_HELP};
