/* The mazes of a time attack, or the heats, each with how you did. */
#include "base/duration.h"
#include "client/core/event_words.h"
#include "client/tui/screens/event/tabs.h"

enum { WIDE_FROM = 60, LABEL_COLUMNS = 9, TIME_COLUMNS = 10, MOST_PIPS = 10 };
enum { DATE_COLUMNS = 19, FIGURE_COLUMNS = 6, LEADERS_FROM_ROWS = 6 };

typedef void DrawRow(const EventView *view, Pen pen, Attr with, Optional stage);

static StageResult own_result(const EventPage *page, uint32_t stage) {
    return page->own_count > 0 && stage < page->own->stages_count ? page->own->stages[stage]
                                                                  : (StageResult){0};
}

static Words attempts_words(const EventPage *page, uint32_t maze, bool with_pips) {
    uint32_t left = events_attempts_left(page, maze), all = max_u32(left, page->plan.attempts);
    Words words = {"-"};
    if (!page->summary.attempts_left.set)
        return words;
    int length = snprintf(words.text, sizeof words.text, "%u of %u  ", left, all);
    for (uint32_t i = 0; with_pips && all <= MOST_PIPS && i < all; i++)
        length += snprintf(words.text + length, sizeof words.text - (size_t)length, "%s",
                           i < left ? glyph("●", "*") : glyph("○", "."));
    return words;
}

/* Without a maze, this draws the headings. */
static void draw_maze(const EventView *view, Pen pen, Attr with, Optional maze) {
    const EventPage *page = view->page;
    bool wide = pen.width >= WIDE_FROM;
    pen_column(&pen, with, LABEL_COLUMNS,
               maze.set ? formatted("Maze %u", maze.value + 1).text : "");
    pen_printf(&pen, with, "%*s   ", TIME_COLUMNS - 1,
               maze.set ? event_result_words(own_result(page, maze.value).time_ms).text
                        : "Your best");
    if (page->summary.state != EVENT_CLOSED)
        pen_write(&pen, with,
                  maze.set ? attempts_words(page, maze.value, wide).text
                  : wide   ? "Attempts left"
                           : "Attempts");
}

static Words heat_state(const EventPage *page, const HeatInfo *heat, Date now) {
    Words words = {"over"};
    if (heat->live)
        words = (Words){"live"};
    else if (!heat->over && page->summary.state == EVENT_CLOSED)
        words = (Words){"not run"};
    else if (!heat->over && heat->starts <= now)
        words = (Words){"starting"};
    else if (!heat->over)
        snprintf(words.text, sizeof words.text, "in %s", span_text(heat->starts - now).text);
    return words;
}

static void draw_heat(const EventView *view, Pen pen, Attr with, Optional stage) {
    const EventPage *page = view->page;
    enum { LABEL, DATE, STATE, TIME, PLACE, POINTS, COLUMNS };
    Words texts[COLUMNS] = {{""}, {"Starts (UTC)"}, {""}, {"Your time"}, {"Place"}, {"Points"}};
    if (stage.set) {
        const HeatInfo *heat = &page->heats[stage.value];
        StageResult own = own_result(page, stage.value);
        uint32_t place = own.place.value;
        bool scores = place > 0 && place <= page->plan.points_count;
        snprintf(texts[LABEL].text, sizeof texts[LABEL].text, "Heat %u", stage.value + 1);
        snprintf(texts[DATE].text, sizeof texts[DATE].text, "%s", date_minute(heat->starts).text);
        texts[STATE] = heat_state(page, heat, client_date(&view->ui->client));
        texts[TIME] = event_result_words(own.time_ms);
        texts[PLACE] = event_figure_words(own.place);
        texts[POINTS] = event_figure_words(
            (Optional){own.place.set, scores ? page->plan.points[place - 1] : 0});
    }
    bool wide = pen.width >= WIDE_FROM + LABEL_COLUMNS;
    pen_number_field(&pen, with, FIGURE_COLUMNS, texts[POINTS].text);
    if (wide) {
        pen_number_field(&pen, with, FIGURE_COLUMNS, texts[PLACE].text);
        pen_number_field(&pen, with, TIME_COLUMNS, texts[TIME].text);
    }
    pen_column(&pen, with, LABEL_COLUMNS, texts[LABEL].text);
    if (wide)
        pen_column(&pen, with, DATE_COLUMNS, texts[DATE].text);
    pen_write(&pen, with, texts[STATE].text);
}

static uint32_t stage_count(const EventPage *page) {
    return stage_kind(page->plan.format) == STAGE_HEAT ? page->heats_count : page->plan.mazes;
}

static uint32_t stage_to_begin_on(const EventPage *page) {
    uint32_t heat = 0;
    while (heat + 1 < page->heats_count && page->heats[heat].over)
        heat++;
    return value_or(page->summary.stage, heat);
}

static void draw_stages(EventView *view, Rect area, DrawRow *draw_row) {
    const EventPage *page = view->page;
    uint32_t count = stage_count(page), cursor = value_or(view->stage, stage_to_begin_on(page));
    view->stage = (Optional){view->stage.set || events_fresh_page(), cursor};
    Pen pen = pen_next_row(&area);
    Attr with = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_row(view, pen, with, (Optional){0});
    for (uint32_t i = first_visible_row(cursor, count, area.height); i < count && area.height > 0;
         i++) {
        pen = pen_next_row(&area);
        with = listing_begin_row(&pen, i == cursor, STYLE_PLAIN);
        draw_row(view, pen, with, some(i));
    }
    rect_cut_top(&area, 1);
    if (area.height >= LEADERS_FROM_ROWS)
        event_standings_draw_leaders(page, area);
}

static void draw_mazes(EventView *view, Rect area, Hints *hints) {
    draw_stages(view, area, draw_maze);
    if (view->page->plan.mazes > 1 && view->page->summary.can_play)
        hints_add(hints, ACTION_DOWN, "maze");
}

static void draw_heats(EventView *view, Rect area, Hints *hints) {
    (void)hints;
    draw_stages(view, area, draw_heat);
}

static bool act(EventView *view, Action action) {
    Listing rows = {view->stage.value, stage_count(view->page), 1};
    listing_act(&rows, action);
    if (rows.cursor != view->stage.value)
        view->stage = some(rows.cursor);
    return false;
}

const EventTab MAZES_TAB = {"Mazes", draw_mazes, act};
const EventTab HEATS_TAB = {"Heats", draw_heats, act};
