/* All that an event's organiser decided, and the proof that its mazes were fixed beforehand. */
#include "client/core/event_words.h"
#include "client/tui/screens/event/tabs.h"

enum { LABEL_COLUMNS = 12, LABELS_BESIDE_FROM = 50 };

/* A window on a column of rows that may be longer. */
typedef struct {
    Rect window;
    int next; /* negative above the window */
} Sheet;

static Pen next_row(Sheet *sheet) {
    int row = sheet->next++;
    bool shows = row >= 0 && row < sheet->window.height;
    return (Pen){sheet->window.x, sheet->window.y + row, shows ? sheet->window.width : 0};
}

static void write_item(Sheet *sheet, const char *label, const char *text) {
    int indent = sheet->window.width >= LABELS_BESIDE_FROM ? LABEL_COLUMNS : 1;
    Pen pen = next_row(sheet);
    Pen heading = pen;
    pen_write(&heading, attr(STYLE_STRONG), label);
    for (bool beside = indent == LABEL_COLUMNS; *text; beside = false) {
        pen = beside ? pen : next_row(sheet);
        pen_skip(&pen, indent);
        pen_write_wrapped(pen, attr(STYLE_PLAIN), &text, sheet->window.width - indent);
    }
}

/* Returns how many rows there are from the top of the window on. */
static int write_rules(const EventPage *page, Sheet sheet) {
    const EventPlan *plan = &page->plan;
    Problem dates;
    problem_set(&dates, "from %s", date_minute(plan->opens).text);
    if (page->summary.closes.set)
        problem_set(&dates, "%s to %s", dates.text, date_minute(page->summary.closes.value).text);
    problem_set(&dates, "%s UTC", dates.text);
    write_item(&sheet, "Format", event_format_words(plan).text);
    write_item(&sheet, "Open", dates.text);
    write_item(&sheet, "Entry", event_entry_words(plan).text);
    write_item(&sheet, "Mazes", event_maze_words(plan).text);
    write_item(&sheet, "Racing", event_rule_words(plan).text);
    write_item(&sheet, "Tie-break", event_tie_break_words(plan));
    write_item(&sheet, "Practice", "the same settings on other mazes; it never counts here");
    next_row(&sheet);
    write_item(&sheet, "ID", page->summary.id);
    write_item(&sheet, "Commitment", page->commitment);
    write_item(&sheet, "Secret", page->secret ? page->secret : "revealed at the close");
    write_item(&sheet, "Proof",
               "Every maze derives from the secret, whose SHA-256 is the commitment. After the "
               "close, mazerace event verify checks it all.");
    return sheet.next;
}

static void draw(App *app, const EventPage *page, Rect area, Hints *hints) {
    int *first = &app->events.rules_row;
    rect_cut_left(&area, 1);
    int rows = write_rules(page, (Sheet){{.width = area.width}});
    rect_cut_top(&area, rows < area.height);
    *first = clamp_int(*first, 0, rows - area.height);
    write_rules(page, (Sheet){area, -*first});
    if (rows > area.height)
        hints_add(hints, ACTION_DOWN, "scroll");
}

static bool act(App *app, const EventPage *page, Action action) {
    enum { PAGE_ROWS = 5, MOST_ROWS = 200 };
    (void)page;
    Listing rows = {(uint32_t)app->events.rules_row, MOST_ROWS, PAGE_ROWS};
    listing_act(&rows, action);
    app->events.rules_row = (int)rows.cursor;
    return false;
}

const EventTab RULES_TAB = {"Rules", draw, act};
