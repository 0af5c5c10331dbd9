/* The help overlay, made from the keys as they are bound. */
#include "client/tui/app.h"

enum { WIDTH = 76, KEYS_COLUMN = 15, TWO_COLUMNS_FROM = 66 };

static const Hint ROWS[] = {
    {ACTION_UP, "north"},
    {ACTION_DOWN, "south"},
    {ACTION_LEFT, "west"},
    {ACTION_RIGHT, "east"},
    {ACTION_CONFIRM, "ready, rematch"},
    {ACTION_FORFEIT, "give up the race"},
    {ACTION_CHAT, "chat"},
    {ACTION_SWITCH, "next pane or racer"},
    {ACTION_BACK, "back, leave"},
    {ACTION_START, "host: start now"},
    {ACTION_EDIT, "host: type a setting"},
    {ACTION_ADD_BOT, "host: add a bot"},
    {ACTION_KICK, "host: kick"},
    {ACTION_CANCEL, "host: cancel a race"},
    {ACTION_WATCH, "watch, or race again"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const char *const ABOUT_CONTROLS[CONTROLS_COUNT] = {
    [CONTROLS_RUN] = "A key runs along the corridor to the next junction. Press your next turn "
                     "early and it waits for you; press the opposite way to go back.",
    [CONTROLS_STEP] = "A key is one step. Hold it to keep going.",
};

static void draw_row(const Keymap *keymap, Pen pen, Hint row) {
    Pen keys = {pen.x, pen.y, clamp_int(KEYS_COLUMN - 1, 0, pen.room)};
    for (size_t i = 0; i < KEYS_PER_ACTION && keymap->keys[row.action][i]; i++)
        pen_printf(&keys, ink(STYLE_ACCENT), "%s%s", i ? " " : "",
                   key_label(keymap->keys[row.action][i]).text);
    pen_skip(&pen, KEYS_COLUMN);
    pen_write(&pen, ink(STYLE_PLAIN), row.label);
}

void help_draw(const App *app, Rect screen) {
    int columns = screen.width >= TWO_COLUMNS_FROM ? 2 : 1;
    int rows = ((int)COUNT_OF(ROWS) + columns - 1) / columns;
    Rect inside = draw_box(rect_centred(screen, WIDTH, rows + 10), "Help", true);

    Rect keys = rect_cut_top(&inside, rows);
    Rect left = rect_cut_left(&keys, keys.width / columns);
    for (int i = 0; i < (int)COUNT_OF(ROWS); i++)
        draw_row(&app->options->preferences->keymap, pen_next_row(i < rows ? &left : &keys),
                 ROWS[i]);

    rect_cut_top(&inside, 1);
    draw_paragraph(&inside, ink(STYLE_PLAIN),
                   "Be first to the star. Everyone moves at the same pace, so the best route and "
                   "the quickest choices win. Par is the time of a perfect run.");
    draw_paragraph(&inside, ink(STYLE_PLAIN), ABOUT_CONTROLS[app->steering.controls]);
    rect_cut_top(&inside, 1);
    draw_paragraph(&inside, ink(STYLE_FAINT), "Keys can be changed in");
    draw_paragraph(&inside, ink(STYLE_FAINT), preferences_path().text);
}
