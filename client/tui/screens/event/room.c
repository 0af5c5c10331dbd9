#include "client/tui/screens/event/room.h"

#include <ctype.h>

#include "base/duration.h"
#include "client/core/event_words.h"
#include "client/tui/app.h"

enum { TITLE_FROM_ROWS = 5, GAP_FROM_ROWS = 16 };

Problem event_room_round(const App *app) {
    Problem round;
    problem_set(&round, "%s", events_room(app)->title);
    round.text[0] = (char)toupper((unsigned char)round.text[0]);
    return round;
}

Problem event_room_delay_note(const RoomEvent *event) {
    Problem note = {"Watching live"};
    if (event->spectator_delay_s.value > 0)
        problem_set(&note, "Watching %s behind", span_text(event->spectator_delay_s.value).text);
    return note;
}

void event_room_draw_title(const App *app, Rect *panel) {
    if (!events_room(app))
        return;
    Pen pen = pen_next_row(panel);
    pen_write(&pen, attr(STYLE_ACCENT), events_room(app)->name);
    pen = pen_next_row(panel);
    pen_write(&pen, attr(STYLE_PLAIN), event_room_round(app).text);
}

/* The same maze while it has attempts left. */
static Optional next_stage(const App *app, const EventPage *page) {
    uint32_t played = events_room(app)->stage;
    bool stays = page->plan.format == EVENT_TIME_ATTACK && events_attempts_left(page, played) > 0;
    return stays ? some(played) : page->summary.stage;
}

static Problem what_is_next(const App *app, const EventPage *page) {
    Problem text;
    if (page->summary.state == EVENT_CLOSED)
        problem_set(&text, "%s", event_outcome_words(&page->summary).text);
    else if (!page->summary.can_play || page->plan.format != EVENT_TIME_ATTACK)
        text = sentence_from(event_next_words(page, client_date(&app->client)).text);
    else
        problem_set(&text, "Next: maze %u, %u left. It counts from go.",
                    next_stage(app, page).value + 1,
                    events_attempts_left(page, next_stage(app, page).value));
    return text;
}

void event_room_draw_outcome(const App *app, Rect *panel) {
    const RoomEvent *event = events_room(app);
    const EventPage *page = events_fresh_page(app);
    if (!event)
        return;
    rect_cut_top(panel, panel->height >= GAP_FROM_ROWS);
    if (panel->height >= TITLE_FROM_ROWS)
        event_room_draw_title(app, panel);
    if (!client_seat(&app->client)) {
        draw_paragraph(panel, attr(STYLE_FAINT), event_room_delay_note(event).text);
        return;
    }
    if (!page)
        return;
    Problem standing = {""};
    const MatchInfo *match =
        event->stage < page->matches_count ? &page->matches[event->stage] : NULL;
    if (match)
        problem_set(&standing, "%s", event_score_words(match).text);
    else if (page->summary.place.set && page->summary.state != EVENT_CLOSED)
        problem_set(&standing, "You are %s of %u.", event_place_words(page->summary.place).text,
                    page->summary.entrants);
    draw_paragraph(panel, attr(STYLE_STRONG), standing.text);
    draw_paragraph(panel, attr(page->summary.can_play ? STYLE_GOOD : STYLE_PLAIN),
                   what_is_next(app, page).text);
}

const char *event_room_leaving_question(const App *app) {
    const Client *client = &app->client;
    const RoomEvent *event = events_room(app);
    if (client_is_playing(client))
        return event ? "Leave? This game still counts, as unfinished." : "Leave the practice?";
    if (!event || !client_seat(client) || client->race.active)
        return NULL;
    return event->format == EVENT_TIME_ATTACK ? "Leave? No attempt is spent before go."
                                              : "Leave? You must check in again to play.";
}

static const Screen *usual_results(const App *app) {
    return app->trial.is_ours ? &TRIAL_RESULTS_SCREEN : &RESULTS_SCREEN;
}

static uint32_t draw_results(App *app, Rect area, Hints *hints) {
    static const char *const NEXT[EVENT_FORMATS] = {"next attempt", "next heat", "next game"};
    const EventPage *page = events_fresh_page(app);
    Hints usual = {0};
    usual_results(app)->draw(app, area, &usual);
    bool plays = client_seat(&app->client) != NULL;
    if (page && plays && page->summary.can_play)
        hints_add(hints, ACTION_START, NEXT[page->plan.format]);
    if (page && !plays && page->summary.state != EVENT_CLOSED)
        hints_add(hints, ACTION_START, "watch the next");
    hints_add(hints, ACTION_BACK, "event");
    for (const Hint *hint = usual.items; hint < usual.items + usual.count; hint++)
        if (hint->action == ACTION_SWITCH || hint->action == ACTION_DOWN ||
            (hint->action == ACTION_CHAT && plays))
            hints_add(hints, hint->action, hint->label);
    return events_refresh_page(app);
}

static void act_on_results(App *app, Action action) {
    const EventPage *page = events_fresh_page(app);
    bool goes_on = action == ACTION_START || action == ACTION_CONFIRM;
    if (action == ACTION_BACK)
        app_ask_to_leave(app);
    else if (goes_on && !client_seat(&app->client))
        events_watch(app, (Optional){0});
    else if (goes_on && page)
        events_play(app, next_stage(app, page), action == ACTION_START);
    else if (action == ACTION_WATCH && !(page && page->secret))
        app_toast(app, "replays are published at the close");
    else if (action <= ACTION_RIGHT || action == ACTION_SWITCH || action == ACTION_WATCH)
        usual_results(app)->act(app, action);
}

static bool press_on_results(App *app, Key key) {
    return usual_results(app)->press && usual_results(app)->press(app, key);
}

const Screen EVENT_RESULTS_SCREEN = {draw_results, act_on_results, press_on_results,
                                     .help = &EVENT_GAME_HELP};
