#include "client/tui/widgets/help.h"

#include "files/files.h"

enum { WIDTH = 76, KEYS_COLUMN = 15, TWO_COLUMNS_FROM = 70 };

static const Hint RACING_ROWS[] = {
    {ACTION_UP, "north"},
    {ACTION_DOWN, "south"},
    {ACTION_LEFT, "west"},
    {ACTION_RIGHT, "east"},
    {ACTION_CONFIRM, "ready, rematch"},
    {ACTION_FORFEIT, "give up the race"},
    {ACTION_ZOOM, "large or compact"},
    {ACTION_LOOK, "look around"},
    {ACTION_CHAT, "chat"},
    {ACTION_SWITCH, "next pane or racer"},
    {ACTION_BACK, "back, leave"},
    {ACTION_START, "host: start now"},
    {ACTION_EDIT, "host: type a setting"},
    {ACTION_ADD_BOT, "host: add a bot"},
    {ACTION_KICK, "host: kick"},
    {ACTION_CANCEL, "host: cancel a race"},
    {ACTION_WATCH, "watch, or race again"},
    {ACTION_SWAP, "co-op: swap roles"},
    {ACTION_BOARDS, "leaderboards"},
    {ACTION_HISTORY, "your games and bests"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const Help RACING_HELP = {
    RACING_ROWS, COUNT_OF(RACING_ROWS),
    "Be first to the star. Everyone moves at the same pace, so the best route and the quickest "
    "choices win. Par is the time of a perfect run."};

static const char *const ABOUT_CONTROLS[CONTROLS_COUNT] = {
    [CONTROLS_RUN] =
        "A key runs round the bends to the next junction. Press your next turns "
        "early, and each waits at its junction as an arrow. Press the opposite way to go back.",
    [CONTROLS_STEP] = "A key is one step. Hold it to keep going.",
};

static void draw_row(const Keymap *keymap, const Help *help, Pen pen, Hint row) {
    Pen keys = {pen.x, pen.y, clamp_int(KEYS_COLUMN - 1, 0, pen.width)};
    for (size_t i = 0; i < KEYS_PER_ACTION; i++) {
        Key key = keymap->keys[row.action][i];
        if (keymap_action(keymap, key, help->claims | CLAIM(row.action)) == row.action)
            pen_printf(&keys, attr(STYLE_ACCENT), "%s%s", keys.x > pen.x ? " " : "",
                       key_label(key).text);
    }
    pen_skip(&pen, KEYS_COLUMN);
    pen_write(&pen, attr(STYLE_PLAIN), row.label);
}

static void write_paragraph(Viewport *page, Style style, const char *text) {
    while (*text)
        pen_write_wrapped(viewport_next_row(page), attr(style), &text, page->window.width);
}

/* Returns the number of rows from the top of the window to the end of the help. */
static int write_help(const HelpView *view, const Help *help, Viewport page) {
    size_t columns = page.window.width >= TWO_COLUMNS_FROM ? 2 : 1;
    size_t rows = (help->count + columns - 1) / columns;
    for (size_t i = 0; i < rows; i++) {
        Pen pen = viewport_next_row(&page);
        if (i + rows < help->count)
            draw_row(view->keymap, help, pen_cut_right(&pen, pen.width / 2), help->keys[i + rows]);
        draw_row(view->keymap, help, pen, help->keys[i]);
    }
    viewport_next_row(&page);
    write_paragraph(&page, STYLE_PLAIN, help->about);
    write_paragraph(&page, STYLE_PLAIN, help->more ? help->more : ABOUT_CONTROLS[view->controls]);
    if (!view->has_settings_file)
        return page.next_row;
    viewport_next_row(&page);
    write_paragraph(&page, STYLE_FAINT, "Keys can be changed in");
    write_paragraph(&page, STYLE_FAINT, path_in_config("settings.ini").text);
    return page.next_row;
}

void help_draw(HelpView *view, const Help *help, Rect screen, Hints *hints) {
    help = help ? help : &RACING_HELP;
    Rect box = rect_centred(screen, WIDTH, screen.height);
    int rows = write_help(view, help, (Viewport){.window = {.width = box.width - 4}});
    Rect window = draw_box(rect_centred(box, WIDTH, rows + 2), "Help", true);
    view->pages = (rows + window.height - 1) / window.height;
    view->page %= view->pages;
    write_help(view, help, (Viewport){window, -view->page * window.height});

    *hints = (Hints){0};
    if (view->pages > 1)
        hints_add(hints, ACTION_SWITCH, "more");
    hints_add(hints, ACTION_BACK, "close");
}
