/* All that an event's organiser decided, and the proof that its mazes were fixed beforehand. */
#include "client/core/event_words.h"
#include "client/tui/screens/event/tabs.h"

enum { LABEL_COLUMNS = 12, LABELS_BESIDE_FROM = 50 };

static void write_item(Viewport *viewport, const char *label, const char *text) {
    int indent = viewport->window.width >= LABELS_BESIDE_FROM ? LABEL_COLUMNS : 1;
    Pen pen = viewport_next_row(viewport);
    Pen heading = pen;
    pen_write(&heading, attr(STYLE_STRONG), label);
    for (bool beside = indent == LABEL_COLUMNS; *text; beside = false) {
        pen = beside ? pen : viewport_next_row(viewport);
        pen_skip(&pen, indent);
        pen_write_wrapped(pen, attr(STYLE_PLAIN), &text, viewport->window.width - indent);
    }
}

static void write_changes(const EventPage *page, Viewport *viewport) {
    for (uint32_t i = 0; i < page->changes_count; i++) {
        const EventChange *change = &page->changes[i];
        Buffer text = {0};
        buffer_printf(&text, "%s UTC: %s (%s)", date_minute(change->date).text, change->text,
                      change->by);
        write_item(viewport, i == 0 ? "Changes" : "", buffer_text(&text));
        buffer_free(&text);
    }
    if (page->changes_count > 0)
        viewport_next_row(viewport);
}

/* Returns how many rows there are from the top of the window on. */
static int write_rules(const EventPage *page, Viewport viewport) {
    const EventPlan *plan = &page->plan;
    Optional closes = page->summary.closes;
    Text dates =
        formatted("from %s%s%s UTC", date_minute(plan->opens).text, closes.set ? " to " : "",
                  closes.set ? date_minute(closes.value).text : "");
    if (plan->description)
        write_item(&viewport, "About", plan->description);
    write_item(&viewport, "Format", event_format_words(plan).text);
    write_item(&viewport, "Open", dates.text);
    write_item(&viewport, "Entry", event_entry_words(plan).text);
    write_item(&viewport, "Mazes", event_maze_words(plan).text);
    write_item(&viewport, "Racing", event_rule_words(plan).text);
    write_item(&viewport, "Tie-break", event_format(plan->format)->tie_break);
    if (page->summary.season)
        write_item(&viewport, "Season", page->summary.season);
    write_item(&viewport, "Practice", "the same settings on other mazes; it never counts here");
    viewport_next_row(&viewport);
    write_changes(page, &viewport);
    write_item(&viewport, "ID", page->summary.id);
    write_item(&viewport, "Commitment", page->commitment);
    write_item(&viewport, "Secret", page->secret ? page->secret : "revealed at the close");
    write_item(&viewport, "Proof",
               "Every maze derives from the secret, whose SHA-256 is the commitment. After the "
               "close, mazerace event verify checks it all.");
    return viewport.next_row;
}

static void draw(EventView *view, Rect area, Hints *hints) {
    const EventPage *page = view->page;
    int *first = &view->rules_scroll;
    rect_cut_left(&area, 1);
    int rows = write_rules(page, (Viewport){{.width = area.width}});
    rect_cut_top(&area, rows < area.height);
    *first = clamp_int(*first, 0, rows - area.height);
    write_rules(page, (Viewport){area, -*first});
    if (rows > area.height)
        hints_add(hints, ACTION_DOWN, "scroll");
}

static bool act(EventView *view, Action action) {
    enum { PAGE_ROWS = 5, MOST_ROWS = 5000 };
    Listing rows = {(uint32_t)view->rules_scroll, MOST_ROWS, PAGE_ROWS};
    listing_act(&rows, action);
    view->rules_scroll = (int)rows.cursor;
    return false;
}

const EventTab RULES_TAB = {"Rules", draw, act};
