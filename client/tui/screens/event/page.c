#include "client/tui/screens/event/page.h"

#include <string.h>

#include "client/core/event_words.h"
#include "client/tui/screens/event/tabs.h"

enum { MOST_COLUMNS = 100, MOST_ROWS = 40, BRACKET_COLUMNS = 150, BRACKET_ROWS = 76 };
enum { ROOMY_ROWS = 16, ROWS_FOR_A_CHANGE = 12, ALL_TABS_FROM = 40, SEASON_TAB_COLUMNS = 8 };

static const Hint HELP_KEYS[] = {
    {ACTION_UP, "row or match above"},
    {ACTION_DOWN, "row or match below"},
    {ACTION_LEFT, "page, round before"},
    {ACTION_RIGHT, "next page or round"},
    {ACTION_SWITCH, "the next part"},
    {ACTION_BACK, "back"},
    {ACTION_CONFIRM, "play, open, or replay"},
    {ACTION_START, "sign up, check in, play"},
    {ACTION_FORFEIT, "withdraw, until it opens"},
    {ACTION_PRACTISE, "practise"},
    {ACTION_WATCH, "watch a live game"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

const Help EVENT_HELP = {
    HELP_KEYS, COUNT_OF(HELP_KEYS),
    "In a time attack you play when you like, and your best times add up. Heats start at set "
    "times, for those who have checked in. A match's game starts when both have checked in.",
    "A game counts from go, even if you quit. Practice never counts."};

static EventView view;
static Text notice; /* It says why we are on the page and not in a room. */

static void select_event(const char *id) {
    events_select(id);
    event_season_free();
    view = (EventView){0};
    notice.text[0] = '\0';
}

void event_page_open(Ui *ui, const char *id) {
    select_event(id);
    ui->app->open(ui, &EVENT_SCREEN);
}

static void enter(Ui *ui) {
    view.ui = ui;
    view.tab = TAB_STAGES;
}

static bool take(Ui *ui, Message *message) {
    if (events_is_arrival(ui, message)) {
        if (message->room.event && strcmp(message->room.event->id, events_selected()) != 0)
            select_event(message->room.event->id);
        notice.text[0] = '\0';
        ui->app->close_all(ui);
    } else if (message->type == MSG_GO && client_event(&ui->client)) {
        ui->app->close_all(ui);
    } else if (message->type == MSG_LEFT && ui->event_room.text[0]) {
        view.stage.set = false;
        if (error_code_named(message->notice.code) != ERROR_LEFT)
            notice = as_sentence(message->notice.message);
        ui->app->close_all(ui);
        ui->app->open(ui, &EVENT_SCREEN);
    }
    bool shows_refusal = events_refuses_room(message) && !client_room(&ui->client);
    if (shows_refusal)
        notice = as_sentence(message->error.message);
    return events_take(ui, message) || event_runs_take(message) || event_season_take(message) ||
           shows_refusal;
}

static const EventTab *tab_of(const EventPage *page, EventTabId id) {
    static const EventTab *const STAGES[STAGE_KINDS] = {
        [STAGE_MAZE] = &MAZES_TAB, [STAGE_HEAT] = &HEATS_TAB, [STAGE_MATCH] = &MATCHES_TAB};
    const EventTab *const tabs[TAB_COUNT] = {STAGES[stage_kind(page->plan.format)], &STANDINGS_TAB,
                                             &RUNS_TAB, &RULES_TAB, &SEASON_TAB};
    return tabs[id];
}

static EventTabId tab_count(const EventPage *page) {
    return page->summary.season ? TAB_COUNT : TAB_SEASON;
}

static void draw_status(const Ui *ui, const EventPage *page, Rect *area) {
    const EventSummary *event = &page->summary;
    if (notice.text[0])
        draw_paragraph(area, attr(STYLE_WARNING), notice.text);
    else if (client_seat(&ui->client))
        draw_paragraph(area, attr(STYLE_GOOD), "You are checked in, and the game will call you.");
    else if (event->state == EVENT_CLOSED)
        draw_paragraph(area, attr(STYLE_GOLD), event_outcome_words(event).text);
    else
        draw_paragraph(area, attr(event->can_play ? STYLE_GOOD : STYLE_WARNING),
                       as_sentence(event_next_words(page, client_date(&ui->client)).text).text);
}

static void draw_heading(const Ui *ui, const EventPage *page, Rect *area) {
    bool roomy = area->height >= ROOMY_ROWS;
    Pen pen = pen_next_row(area);
    pen_write_right(&pen, attr(STYLE_STRONG),
                    event_time_words(&page->summary, client_date(&ui->client)).text);
    pen_write(&pen, attr(STYLE_ACCENT), page->summary.name);
    if (roomy) {
        pen = pen_next_row(area);
        pen_write(&pen, attr(STYLE_FAINT), as_sentence(event_format_words(&page->plan).text).text);
    }
    if (roomy && page->plan.description)
        draw_line(area, attr(STYLE_PLAIN), page->plan.description);
    draw_status(ui, page, area);
    if (page->changes_count > 0 && area->height >= ROWS_FOR_A_CHANGE)
        draw_line(area, attr(STYLE_FAINT), formatted("Latest: %s", page->changes->text).text);
    rect_cut_top(area, roomy);

    pen = pen_next_row(area);
    bool all_fit = pen.width >= ALL_TABS_FROM + (page->summary.season ? SEASON_TAB_COLUMNS : 0);
    for (EventTabId id = all_fit || view.tab < TAB_RUNS ? 0 : 1; id < tab_count(page); id++) {
        const EventTab *tab = tab_of(page, id);
        if (tab->pen_labels)
            tab->pen_labels(&view, &pen);
        else
            pen_tab(&pen, tab->name, id == view.tab);
    }
    pen_skip(&pen, 1);
    pen_repeat(&pen, attr(STYLE_FAINT), glyph("─", "-"), pen.width);
}

static bool has_spectators(const EventPage *page) {
    return page->plan.spectator_delay_s.set && page->summary.state != EVENT_CLOSED;
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const EventPage *page = view.page = events_page();
    bool is_large = page && page->matches_count > 7;
    area = rect_page(area, is_large ? BRACKET_COLUMNS : MOST_COLUMNS,
                     is_large ? BRACKET_ROWS : MOST_ROWS);
    if (!page) {
        header_draw(&ui->client, pen_next_row(&area), "Event");
        listing_draw_placeholder(events_standings(), area, "");
        hints_add(hints, ACTION_BACK, "back");
        return events_refresh_page(ui);
    }
    view.tab %= tab_count(page); /* An edit can take the season away. */
    bool is_free = !client_room(&ui->client);
    if (is_free && page->summary.can_play)
        hints_add(hints, view.tab == TAB_STAGES ? ACTION_CONFIRM : ACTION_START,
                  stage_kind(page->plan.format) == STAGE_MAZE ? "play" : "check in");
    if (page->summary.can_sign_up.value)
        hints_add(hints, ACTION_START, "sign up");
    if (page->summary.can_withdraw.value)
        hints_add(hints, ACTION_FORFEIT, "withdraw");
    draw_heading(ui, page, &area);
    tab_of(page, view.tab)->draw(&view, area, hints);
    hints_add(hints, ACTION_SWITCH, "more");
    if (is_free)
        hints_add(hints, ACTION_PRACTISE, "practise");
    if (is_free && has_spectators(page))
        hints_add(hints, ACTION_WATCH, "watch");
    hints_add(hints, ACTION_BACK, "back");
    return events_refresh_page(ui);
}

static void take_part(Ui *ui, const EventPage *page, Action action) {
    Optional stage = view.tab == TAB_STAGES ? view.stage : (Optional){0};
    const MatchInfo *match =
        stage.set && stage.value < page->matches_count ? &page->matches[stage.value] : NULL;
    Optional watched = match && (match->live || match->due.set) ? stage : (Optional){0};
    if (client_room(&ui->client))
        ui->app->close(ui); /* Entering another room would cost our place in this one. */
    else if (action == ACTION_PRACTISE)
        events_ask_for_room(ui,
                            (Message){MSG_EVENT_PLAY, .event_request = {.practice = some(true)}});
    else if (action == ACTION_WATCH)
        events_ask_for_room(ui, (Message){MSG_EVENT_WATCH, .event_request = {.stage = watched}});
    else if (page->summary.can_sign_up.value)
        events_sign_up(ui);
    else
        events_play(ui, stage, false);
}

static void act(Ui *ui, Action action) {
    const EventPage *page = view.page = events_page();
    if (action > ACTION_RIGHT) /* A player who was sent out of a race may still be steering. */
        notice.text[0] = '\0';
    if (action == ACTION_BACK)
        ui->app->close(ui);
    if (action == ACTION_BACK || !page || tab_of(page, view.tab)->act(&view, action))
        return;
    if (action == ACTION_SWITCH && view.tab + 1 == TAB_RUNS)
        event_runs_show(&view, ui->client.name);
    else if (action == ACTION_SWITCH)
        view.tab = (view.tab + 1) % tab_count(page);
    else if (action == ACTION_FORFEIT && page->summary.can_withdraw.value)
        events_ask_to_withdraw(ui);
    else if (action == ACTION_START || action == ACTION_PRACTISE || action == ACTION_WATCH ||
             (action == ACTION_CONFIRM && view.tab == TAB_STAGES))
        take_part(ui, page, action);
}

static void leave(void) {
    event_runs_free();
    event_season_free();
}

const Screen EVENT_SCREEN = {.enter = enter,
                             .act = act,
                             .message = take,
                             .draw = draw,
                             .leave = leave,
                             .claims = CLAIM_PAGING | CLAIM(ACTION_PRACTISE),
                             .help = &EVENT_HELP};
