/* One event: what it is, how you stand, and the ways to take part. */
#include "client/core/event_words.h"
#include "client/tui/screens/event/tabs.h"

enum { MOST_COLUMNS = 100, MOST_ROWS = 40, BRACKET_COLUMNS = 150, BRACKET_ROWS = 76 };
enum { ROOMY_ROWS = 16, ALL_TABS_FROM = 40 };

static const EventTab *tab_of(const EventPage *page, EventTabId id) {
    static const EventTab *const STAGES[EVENT_FORMATS] = {&MAZES_TAB, &HEATS_TAB, &BRACKET_TAB};
    const EventTab *const tabs[TAB_COUNT] = {STAGES[page->plan.format], &STANDINGS_TAB, &RUNS_TAB,
                                             &RULES_TAB};
    return tabs[id];
}

static void draw_status(const App *app, const EventPage *page, Rect *area) {
    const EventSummary *event = &page->summary;
    if (app->events.news.text[0])
        draw_paragraph(area, attr(STYLE_WARNING), app->events.news.text);
    else if (client_seat(&app->client))
        draw_paragraph(area, attr(STYLE_GOOD), "You are checked in, and the game will call you.");
    else if (event->state == EVENT_CLOSED)
        draw_paragraph(area, attr(STYLE_GOLD), event_outcome_words(event).text);
    else
        draw_paragraph(area, attr(event->can_play ? STYLE_GOOD : STYLE_WARNING),
                       sentence_from(event_next_words(page, client_date(&app->client)).text).text);
}

static void draw_heading(const App *app, const EventPage *page, Rect *area) {
    bool roomy = area->height >= ROOMY_ROWS;
    Pen pen = pen_next_row(area);
    pen_write_right(&pen, attr(STYLE_STRONG),
                    event_time_words(&page->summary, client_date(&app->client)).text);
    pen_write(&pen, attr(STYLE_ACCENT), page->summary.name);
    if (roomy) {
        pen = pen_next_row(area);
        pen_write(&pen, attr(STYLE_FAINT),
                  sentence_from(event_format_words(&page->plan).text).text);
    }
    draw_status(app, page, area);
    rect_cut_top(area, roomy);

    pen = pen_next_row(area);
    bool all_fit = pen.room >= ALL_TABS_FROM;
    for (EventTabId id = all_fit || app->events.tab < TAB_RUNS ? 0 : 1; id < TAB_COUNT; id++)
        pen_tab(&pen, tab_of(page, id)->name, id == app->events.tab);
    pen_skip(&pen, 1);
    pen_repeat(&pen, attr(STYLE_FAINT), glyph("─", "-"), pen.room);
}

static bool has_spectators(const EventPage *page) {
    return page->plan.spectator_delay_s.set && page->summary.state != EVENT_CLOSED;
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    const EventPage *page = events_page(app);
    bool is_large = page && page->matches_count > 7;
    area =
        rect_centred(area, clamp_int(area.width - 2, 0, is_large ? BRACKET_COLUMNS : MOST_COLUMNS),
                     is_large ? BRACKET_ROWS : MOST_ROWS);
    if (!page) {
        app_draw_header(app, pen_next_row(&area), "Event");
        listing_draw_absence(&app->events.page, area, "");
        hints_add(hints, ACTION_BACK, "back");
        return events_refresh_page(app);
    }
    bool is_free = !client_room(&app->client);
    if (is_free && page->summary.can_play)
        hints_add(hints, app->events.tab == TAB_STAGES ? ACTION_CONFIRM : ACTION_START,
                  page->plan.format == EVENT_TIME_ATTACK ? "play" : "check in");
    draw_heading(app, page, &area);
    tab_of(page, app->events.tab)->draw(app, page, area, hints);
    hints_add(hints, ACTION_SWITCH, "more");
    if (is_free)
        hints_add(hints, ACTION_PRACTISE, "practise");
    if (is_free && has_spectators(page))
        hints_add(hints, ACTION_WATCH, "watch");
    hints_add(hints, ACTION_BACK, "back");
    return events_refresh_page(app);
}

static void take_part(App *app, const EventPage *page, Action action) {
    Optional stage = app->events.tab == TAB_STAGES ? app->events.stage : (Optional){0};
    const MatchInfo *match =
        stage.set && stage.value < page->matches_count ? &page->matches[stage.value] : NULL;
    if (client_room(&app->client))
        app_close(app); /* Any other room would cost the place in this one. */
    else if (action == ACTION_PRACTISE)
        events_practise(app);
    else if (action == ACTION_WATCH)
        events_watch(app, match && (match->live || match->due.set) ? stage : (Optional){0});
    else
        events_play(app, stage, false);
}

static void act(App *app, Action action) {
    Events *events = &app->events;
    const EventPage *page = events_page(app);
    if (action > ACTION_RIGHT) /* One who was sent away from a race may still be steering. */
        events->news.text[0] = '\0';
    if (action == ACTION_BACK)
        app_close(app);
    if (action == ACTION_BACK || !page || tab_of(page, events->tab)->act(app, page, action))
        return;
    if (action == ACTION_SWITCH && events->tab + 1 == TAB_RUNS)
        event_runs_show(app, app->client.name);
    else if (action == ACTION_SWITCH)
        events->tab = (events->tab + 1) % TAB_COUNT;
    else if (action == ACTION_START || action == ACTION_PRACTISE || action == ACTION_WATCH ||
             (action == ACTION_CONFIRM && events->tab == TAB_STAGES))
        take_part(app, page, action);
}

const Screen EVENT_SCREEN = {draw, act, .claims = CLAIM_PAGING | CLAIM(ACTION_PRACTISE),
                             .help = &EVENT_HELP};
