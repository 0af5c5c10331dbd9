/* The help overlay, made from the keys as they are bound. */
#include "client/tui/app.h"
#include "files/files.h"

enum { WIDTH = 76, KEYS_COLUMN = 15, TWO_COLUMNS_FROM = 70 };

static const Hint RACING_ROWS[] = {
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
    {ACTION_SWAP, "co-op: swap roles"},
    {ACTION_BOARDS, "leaderboards"},
    {ACTION_HISTORY, "your games and bests"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const Hint NAVIGATING_ROWS[] = {
    {ACTION_UP, "marker north"},
    {ACTION_DOWN, "marker south"},
    {ACTION_LEFT, "marker west"},
    {ACTION_RIGHT, "marker east"},
    {ACTION_START, "send marker's way"},
    {ACTION_EDIT, "find a landmark"},
    {ACTION_CONFIRM, "pull the lever"},
    {ACTION_FLARE, "light a flare"},
    {ACTION_CHAT, "chat"},
    {ACTION_SWITCH, "legend and phrases"},
    {ACTION_FORFEIT, "give up"},
    {ACTION_BACK, "leave"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const Hint TRIAL_ROWS[] = {
    {ACTION_UP, "north"},
    {ACTION_DOWN, "south"},
    {ACTION_LEFT, "west"},
    {ACTION_RIGHT, "east"},
    {ACTION_RESTART, "restart at once"},
    {ACTION_GHOST, "change the ghost"},
    {ACTION_FORFEIT, "give up"},
    {ACTION_BACK, "settings, leave"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
    {ACTION_CONFIRM, "again, with countdown"},
    {ACTION_SWITCH, "the run in detail"},
    {ACTION_PRACTISE, "practise, or go fresh"},
    {ACTION_WATCH, "watch the replay"},
    {ACTION_EXPORT, "export the splits"},
    {ACTION_BOARDS, "leaderboards"},
    {ACTION_HISTORY, "your games and bests"},
    {ACTION_CHAT, "chat"},
};

static const Hint RECORDS_ROWS[] = {
    {ACTION_UP, "row above"},
    {ACTION_DOWN, "row below"},
    {ACTION_LEFT, "page before"},
    {ACTION_RIGHT, "next page"},
    {ACTION_FIRST, "first row"},
    {ACTION_LAST, "last row"},
    {ACTION_BACK, "back"},
    {ACTION_CONFIRM, "open, or watch"},
    {ACTION_SWITCH, "mode; games or bests"},
    {ACTION_BOTS, "people or bots"},
    {ACTION_HISTORY, "your games and bests"},
    {ACTION_BOARDS, "a game's leaderboard"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const Hint REPLAY_ROWS[] = {
    {ACTION_LEFT, "back a little"},   {ACTION_RIGHT, "on a little"},
    {ACTION_PAGE_UP, "back a tenth"}, {ACTION_PAGE_DOWN, "on a tenth"},
    {ACTION_FIRST, "to the start"},   {ACTION_LAST, "to the end"},
    {ACTION_CONFIRM, "pause, play"},  {ACTION_UP, "faster"},
    {ACTION_DOWN, "slower"},          {ACTION_SWITCH, "follow the next racer"},
    {ACTION_BACK, "close"},           {ACTION_QUIT, "quit"},
};

static const Hint EVENT_ROWS[] = {
    {ACTION_UP, "row or match above"},
    {ACTION_DOWN, "row or match below"},
    {ACTION_LEFT, "page, round before"},
    {ACTION_RIGHT, "next page or round"},
    {ACTION_SWITCH, "the next part"},
    {ACTION_BACK, "back"},
    {ACTION_CONFIRM, "play, open, or replay"},
    {ACTION_START, "play, or check in"},
    {ACTION_PRACTISE, "practise"},
    {ACTION_WATCH, "watch a live game"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const Hint EVENT_GAME_ROWS[] = {
    {ACTION_START, "results: go on"},
    {ACTION_SWITCH, "event, or details"},
    {ACTION_CHAT, "chat"},
    {ACTION_BACK, "leave for the event"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

struct Help {
    const Hint *keys;
    size_t count;
    const char *about;
    const char *more; /* NULL for how the controls work */
    ActionSet claims; /* those that take a key from another row */
};

static const Help RACING_HELP = {
    RACING_ROWS, COUNT_OF(RACING_ROWS),
    "Be first to the star. Everyone moves at the same pace, so the best route and the quickest "
    "choices win. Par is the time of a perfect run."};

const Help NAVIGATOR_HELP = {
    NAVIGATING_ROWS, COUNT_OF(NAVIGATING_ROWS),
    "Lead the explorer, whom you cannot see, to the star. Walk your marker along the way, with . "
    "for a wait, and send that as chat; Backspace drops it. 1 to 4 are phrases.",
    "A door needs the key of its colour. The lever opens the shut gates, and shuts the open ones. "
    "Monsters take a step, as their arrows point, for each step or wait of the explorer's."};

const Help TRIAL_HELP = {
    TRIAL_ROWS, COUNT_OF(TRIAL_ROWS),
    "A split is your time at a share of the way, with its gap to your best run: minus is ahead. "
    "After a run, numbers in the maze mark where you lost the most time; type one to scroll to "
    "it.",
    .claims = CLAIM(ACTION_RESTART)};

const Help RECORDS_HELP = {
    RECORDS_ROWS, COUNT_OF(RECORDS_ROWS),
    "First sight boards are of secret mazes with equal par. The daily maze ranks first attempts "
    "only. A set seed board is of one maze, which anyone can learn.",
    "Each player has one row. Equal times share a place, and the earlier one is listed first."};

const Help REPLAY_HELP = {
    REPLAY_ROWS, COUNT_OF(REPLAY_ROWS),
    "Every input of this replay has been checked against the rules. The racer in brackets is the "
    "one followed, and the dots are their trail.",
    "A small seek is a second, or one step while paused."};

const Help EVENT_HELP = {
    EVENT_ROWS, COUNT_OF(EVENT_ROWS),
    "In a time attack you play when you like, and your best times add up. Heats start at set "
    "times, for those who have checked in. A knockout's game starts when both have checked in.",
    "A game counts from go, even if you quit. Practice never counts."};

const Help EVENT_GAME_HELP = {
    EVENT_GAME_ROWS, COUNT_OF(EVENT_GAME_ROWS),
    "An event's room is for one game, which counts from go. Its maze and its replay stay secret "
    "until the event closes."};

static const char *const ABOUT_CONTROLS[CONTROLS_COUNT] = {
    [CONTROLS_RUN] = "A key runs along the corridor to the next junction. Press your next turn "
                     "early and it waits for you; press the opposite way to go back.",
    [CONTROLS_STEP] = "A key is one step. Hold it to keep going.",
};

static void draw_row(const Keymap *keymap, const Help *help, Pen pen, Hint row) {
    Pen keys = {pen.x, pen.y, clamp_int(KEYS_COLUMN - 1, 0, pen.room)};
    for (size_t i = 0; i < KEYS_PER_ACTION; i++) {
        Key key = keymap->keys[row.action][i];
        if (keymap_action(keymap, key, help->claims | CLAIM(row.action)) == row.action)
            pen_printf(&keys, attr(STYLE_ACCENT), "%s%s", keys.x > pen.x ? " " : "",
                       key_label(key).text);
    }
    pen_skip(&pen, KEYS_COLUMN);
    pen_write(&pen, attr(STYLE_PLAIN), row.label);
}

/* The help is laid out as one long column of rows, of which a page is a window. */
typedef struct {
    Rect window;
    int first; /* the first row in the window */
    int next;  /* the row to be written */
} Page;

static Pen next_row(Page *page) {
    int row = page->next++ - page->first;
    bool in_window = row >= 0 && row < page->window.height;
    return (Pen){page->window.x, page->window.y + row, in_window ? page->window.width : 0};
}

static void write_paragraph(Page *page, Style style, const char *text) {
    while (*text)
        pen_write_wrapped(next_row(page), attr(style), &text, page->window.width);
}

/* Returns how many rows the whole help has. */
static int write_help(const App *app, Page page) {
    const Keymap *keymap = &app->options->preferences->keymap;
    size_t columns = page.window.width >= TWO_COLUMNS_FROM ? 2 : 1;
    const Help *help = app->screen->help ? app->screen->help : &RACING_HELP;
    const Hint *keys = help->keys;
    size_t count = help->count;
    size_t rows = (count + columns - 1) / columns;
    for (size_t i = 0; i < rows; i++) {
        Pen pen = next_row(&page);
        if (i + rows < count)
            draw_row(keymap, help, pen_cut_right(&pen, pen.room / 2), keys[i + rows]);
        draw_row(keymap, help, pen, keys[i]);
    }
    next_row(&page);
    write_paragraph(&page, STYLE_PLAIN, help->about);
    write_paragraph(&page, STYLE_PLAIN,
                    help->more ? help->more : ABOUT_CONTROLS[app->steering.controls]);
    next_row(&page);
    write_paragraph(&page, STYLE_FAINT, "Keys can be changed in");
    write_paragraph(&page, STYLE_FAINT, path_in_config("settings.ini").text);
    return page.next;
}

void help_draw(App *app, Rect screen, Hints *hints) {
    Rect box = rect_centred(screen, WIDTH, screen.height);
    int rows = write_help(app, (Page){.window = {.width = box.width - 4}});
    Rect window = draw_box(rect_centred(box, WIDTH, rows + 2), "Help", true);
    app->help.pages = (rows + window.height - 1) / window.height;
    app->help.page %= app->help.pages;
    write_help(app, (Page){window, app->help.page * window.height});

    *hints = (Hints){0};
    if (app->help.pages > 1)
        hints_add(hints, ACTION_SWITCH, "more");
    hints_add(hints, ACTION_BACK, "close");
}
