#include "client/tui/screens/event/room.h"

#include "base/duration.h"
#include "client/core/event_words.h"
#include "client/tui/screens/event/events.h"

enum { TITLE_FROM_ROWS = 5, GAP_FROM_ROWS = 16 };

static const Hint HELP_KEYS[] = {
    {ACTION_START, "results: go on"},
    {ACTION_SWITCH, "event, or details"},
    {ACTION_CHAT, "chat"},
    {ACTION_BACK, "leave for the event"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

const Help EVENT_GAME_HELP = {
    HELP_KEYS, COUNT_OF(HELP_KEYS),
    "An event's room is for one game, which counts from go. Its maze and its replay stay secret "
    "until the event closes."};

Text event_room_delay_note(const RoomEvent *event) {
    uint32_t delay_s = event->spectator_delay_s.value;
    return delay_s ? formatted("Watching %s behind", span_text(delay_s).text)
                   : (Text){"Watching live"};
}

void event_room_draw_title(const Ui *ui, Rect *panel) {
    const RoomEvent *event = client_event(&ui->client);
    if (!event)
        return;
    draw_line(panel, attr(STYLE_ACCENT), event->name);
    draw_line(panel, attr(STYLE_PLAIN), capitalised(event->title).text);
}

/* A time attack stays on the same maze while that maze has attempts left. */
static Optional next_stage(const Ui *ui, const EventPage *page) {
    uint32_t played = client_event(&ui->client)->stage;
    bool stays =
        stage_kind(page->plan.format) == STAGE_MAZE && events_attempts_left(page, played) > 0;
    return stays ? some(played) : page->summary.stage;
}

static Text what_is_next(const Ui *ui, const EventPage *page) {
    if (page->summary.state == EVENT_CLOSED)
        return formatted("%s", event_outcome_words(&page->summary).text);
    if (!page->summary.can_play || stage_kind(page->plan.format) != STAGE_MAZE)
        return as_sentence(event_next_words(page, client_date(&ui->client)).text);
    uint32_t maze = next_stage(ui, page).value;
    return formatted("Next: maze %u, %u left. It counts from go.", maze + 1,
                     events_attempts_left(page, maze));
}

void event_room_draw_outcome(const Ui *ui, Rect *panel) {
    const RoomEvent *event = client_event(&ui->client);
    const EventPage *page = events_fresh_page();
    if (!event)
        return;
    rect_cut_top(panel, panel->height >= GAP_FROM_ROWS);
    if (panel->height >= TITLE_FROM_ROWS)
        event_room_draw_title(ui, panel);
    if (!client_seat(&ui->client)) {
        draw_paragraph(panel, attr(STYLE_FAINT), event_room_delay_note(event).text);
        return;
    }
    if (!page)
        return;
    Text standing = {""};
    const MatchInfo *match =
        event->stage < page->matches_count ? &page->matches[event->stage] : NULL;
    if (match)
        standing = formatted("%s", event_score_words(match).text);
    else if (page->summary.place.set && page->summary.state != EVENT_CLOSED)
        standing = formatted("You are %s of %u.", event_place_words(page->summary.place).text,
                             page->summary.entrants);
    draw_paragraph(panel, attr(STYLE_STRONG), standing.text);
    draw_paragraph(panel, attr(page->summary.can_play ? STYLE_GOOD : STYLE_PLAIN),
                   what_is_next(ui, page).text);
}

/* These are the mode's own results, with the event's keys in place of a rematch. */
static uint32_t draw_results(Ui *ui, Rect area, Hints *hints) {
    static const char *const NEXT[STAGE_KINDS] = {"next attempt", "next heat", "next game"};
    const EventPage *page = events_fresh_page();
    Hints usual = {0};
    ui->role->results->draw(ui, area, &usual);
    bool plays = client_seat(&ui->client) != NULL;
    if (page && plays && page->summary.can_play)
        hints_add(hints, ACTION_START, NEXT[stage_kind(page->plan.format)]);
    if (page && !plays && page->summary.state != EVENT_CLOSED)
        hints_add(hints, ACTION_START, "watch the next");
    hints_add(hints, ACTION_BACK, "event");
    for (const Hint *hint = usual.items; hint < usual.items + usual.count; hint++)
        if (hint->action == ACTION_SWITCH || hint->action == ACTION_DOWN ||
            (hint->action == ACTION_CHAT && plays))
            hints_add(hints, hint->action, hint->label);
    return events_refresh_page(ui);
}

static void act_on_results(Ui *ui, Action action) {
    const EventPage *page = events_fresh_page();
    bool goes_on = action == ACTION_START || action == ACTION_CONFIRM;
    if (action == ACTION_BACK)
        ui_ask_to_leave(ui);
    else if (goes_on && !client_seat(&ui->client))
        events_ask_for_room(ui, (Message){MSG_EVENT_WATCH, .event_request = {0}});
    else if (goes_on && page)
        events_play(ui, next_stage(ui, page), action == ACTION_START);
    else if (action == ACTION_WATCH && !(page && page->secret))
        ui_toast(ui, "replays are published at the close");
    else if (action <= ACTION_RIGHT || action == ACTION_SWITCH || action == ACTION_WATCH)
        ui->role->results->act(ui, action);
}

static bool press_on_results(Ui *ui, Key key) {
    return ui->role->results->key && ui->role->results->key(ui, key);
}

const Screen EVENT_RESULTS_SCREEN = {
    .key = press_on_results, .act = act_on_results, .draw = draw_results, .help = &EVENT_GAME_HELP};
