/* An event's standings, a page at a time, with your own row always in sight. */
#include <string.h>

#include "client/core/event_words.h"
#include "client/tui/screens/event/tabs.h"

enum { PLACE_COLUMNS = 6, NAME_COLUMNS = 20, TIME_COLUMNS = 9, FIGURE_COLUMNS = 8 };
enum { NOTE_COLUMNS = 48, WIDE_FROM = 56 };

static bool is_own(const EventPage *page, const StandingRow *row) {
    return page->own_count > 0 && strcmp(page->own->name, row->name) == 0;
}

static Words time_words(const EventPage *page, const StandingRow *row, Optional time_ms) {
    return page->hidden && !is_own(page, row) ? (Words){"hidden"} : event_result_words(time_ms);
}

/* Either all stages get a column or none does, since a few would not add up to the total. */
static void draw_stage_columns(Pen *pen, Attr with, const EventPage *page, const StandingRow *row) {
    bool has_heats = stage_kind(page->plan.format) == STAGE_HEAT;
    uint32_t count = has_heats ? page->heats_count : page->plan.mazes;
    int columns = has_heats ? FIGURE_COLUMNS - 1 : TIME_COLUMNS;
    if (count < 2 || (int)count * (columns + 1) > pen->width - PLACE_COLUMNS - NAME_COLUMNS)
        return;
    for (uint32_t i = count; i-- > 0;) {
        StageResult result = row && i < row->stages_count ? row->stages[i] : (StageResult){0};
        Words words;
        if (row)
            words =
                has_heats ? event_place_words(result.place) : time_words(page, row, result.time_ms);
        else
            snprintf(words.text, sizeof words.text, "%s %u", has_heats ? "Heat" : "Maze", i + 1);
        pen_number_field(pen, with, columns, words.text);
    }
}

static void draw_figure(Pen *pen, Attr with, const char *heading, const Optional *figure) {
    pen_number_field(pen, with, (int)strlen(heading) + 1,
                     figure ? event_figure_words(*figure).text : heading);
}

static void draw_figures(Pen *pen, Attr with, const EventPage *page, const StandingRow *row) {
    bool wide = pen->width >= WIDE_FROM;
    const Optional *points = row ? &row->points : NULL;
    if (stage_kind(page->plan.format) == STAGE_MATCH) {
        bool has_buchholz =
            page->standings && page->standings_count > 0 && page->standings->buchholz.set;
        if (wide)
            pen_field(pen, with, clamp_int(pen->width / (2 + has_buchholz), 0, NOTE_COLUMNS),
                      row && row->note ? row->note : "");
        if (has_buchholz)
            draw_figure(pen, with, "Buchholz", row ? &row->buchholz : NULL);
        draw_figure(pen, with, "Wins", points);
        return;
    }
    Optional attempts = some(row ? row->attempts : 0);
    if (stage_kind(page->plan.format) == STAGE_HEAT)
        draw_figure(pen, with, "Points", points);
    else if (wide)
        draw_figure(pen, with, "Attempts", row ? &attempts : NULL);
    if (wide || stage_kind(page->plan.format) == STAGE_MAZE)
        pen_number_field(pen, with, TIME_COLUMNS,
                         row ? time_words(page, row, row->total_ms).text : "Total");
    draw_stage_columns(pen, with, page, row);
}

static void draw_headings(Pen pen, const EventPage *page) {
    Attr with = listing_begin_row(&pen, false, STYLE_FAINT);
    draw_figures(&pen, with, page, NULL);
    pen_printf(&pen, with, "%*s  Name", PLACE_COLUMNS - 2, "#");
}

static void draw_row(Pen pen, const EventPage *page, const StandingRow *row, bool selected) {
    bool own = is_own(page, row);
    row = own ? page->own : row;
    Attr with = listing_begin_row(&pen, selected, own ? STYLE_GOOD : STYLE_PLAIN);
    draw_figures(&pen, with, page, row);
    pen_printf(&pen, with, "%*s  %s%s%s", PLACE_COLUMNS - 2, event_figure_words(row->place).text,
               row->name, row->over_ssh.value ? " ssh" : "", own ? " (you)" : "");
    if (row->note && stage_kind(page->plan.format) != STAGE_MATCH)
        pen_printf(&pen, with, "  (%s)", row->note);
}

static void draw_rows(const EventPage *page, Rect area, Optional cursor) {
    if (page->summary.entrants == 0)
        draw_paragraph(&area, attr(STYLE_FAINT), "  Nobody has entered yet.");
    for (uint32_t i = 0; i < page->standings_count && area.height > 0; i++)
        draw_row(pen_next_row(&area), page, &page->standings[i],
                 cursor.set && page->offset + i == cursor.value);
}

static void explain_hiding(const EventPage *page, Rect *area) {
    const char *text = "Others' times, and all places, are hidden until the close.";
    if (page->hidden && area->height > paragraph_rows(text, area->width) + 4)
        draw_paragraph(area, attr(STYLE_FAINT), text);
}

void event_standings_draw_leaders(const EventPage *page, Rect area) {
    if (page->offset > 0)
        return;
    area = draw_box(
        rect_cut_top(&area, (int)max_u32(page->summary.entrants, 1) + 3 + 2 * page->hidden),
        "Standings", false);
    explain_hiding(page, &area);
    draw_headings(pen_next_row(&area), page);
    bool shows_own = page->own_count == 0;
    for (uint32_t i = 0; i < page->standings_count && (int)i < area.height; i++)
        shows_own |= is_own(page, &page->standings[i]);
    if (!shows_own) {
        Rect last = rect_cut_bottom(&area, 1);
        draw_row(pen_next_row(&last), page, page->own, false);
    }
    draw_rows(page, area, (Optional){0});
}

static void draw(EventView *view, Rect area, Hints *hints) {
    const EventPage *page = view->page;
    Listing *listing = events_standings();
    explain_hiding(page, &area);
    draw_headings(pen_next_row(&area), page);
    Rect foot = rect_cut_bottom(&area, 2);
    listing_lay_out(listing, area.height);
    draw_rows(page, area, some(listing->cursor));
    uint32_t chosen = listing->cursor - page->offset;
    rect_cut_top(&area, (int)page->standings_count + 1);
    if (chosen < page->standings_count && page->standings[chosen].note) /* Its row may cut it. */
        draw_paragraph(&area, attr(STYLE_FAINT), as_sentence(page->standings[chosen].note).text);
    listing_draw_rule(listing, pen_next_row(&foot));
    if (page->own_count > 0)
        draw_row(pen_next_row(&foot), page, page->own, false);
    else
        draw_paragraph(&foot, attr(STYLE_FAINT), "  You have not entered.");
    if (listing->total > 0 && !page->hidden)
        hints_add(hints, ACTION_CONFIRM, "runs");
    if (listing->total > listing->page_rows)
        hints_add(hints, ACTION_RIGHT, "page");
}

static bool act(EventView *view, Action action) {
    const EventPage *page = view->page;
    Listing *listing = events_standings();
    uint32_t index = listing->cursor - page->offset;
    if (action == ACTION_SWITCH)
        listing->cursor = 0; /* The first tab shows the leaders. */
    listing_act(listing, action);
    if (action != ACTION_CONFIRM || index >= page->standings_count)
        return false;
    if (page->hidden && !is_own(page, &page->standings[index]))
        ui_toast(view->ui, "others' runs are hidden until the close");
    else
        event_runs_show(view, page->standings[index].name);
    listing->cursor = view->tab == TAB_RUNS ? 0 : listing->cursor;
    return true;
}

const EventTab STANDINGS_TAB = {"Standings", draw, act};
