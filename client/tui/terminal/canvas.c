#define NCURSES_WIDECHAR 1
#include "client/tui/terminal/canvas.h"

#include <curses.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

typedef struct {
    Buffer runs;              /* of this frame, each followed by its text */
    Buffer shown;             /* those of the last frame */
    int stale_from, stale_to; /* the columns in which the backdrop has changed */
    bool has_joined_emoji;    /* on the screen */
} Row;

static struct {
    int width, height;
    Row *rows;
    WINDOW *background;
    bool has_background;
    bool keeps_background;
    bool background_is_open;
} canvas;

void canvas_reset(void) {
    for (int y = 0; y < canvas.height; y++) {
        buffer_free(&canvas.rows[y].runs);
        buffer_free(&canvas.rows[y].shown);
    }
    free(canvas.rows);
    if (canvas.background)
        delwin(canvas.background);
    memset(&canvas, 0, sizeof canvas);
}

static void mark_stale(Row *row, int from, int to) {
    if (row->stale_to == 0 || from < row->stale_from)
        row->stale_from = from;
    if (to > row->stale_to)
        row->stale_to = to;
}

static void clear_background(void) {
    werase(canvas.background);
    for (int y = 0; y < canvas.height; y++)
        mark_stale(&canvas.rows[y], 0, canvas.width);
    canvas.has_background = false;
}

Rect canvas_begin(void) {
    canvas.keeps_background = false;
    if (canvas.width != COLS || canvas.height != LINES) {
        canvas_reset();
        canvas.width = COLS;
        canvas.height = LINES;
        canvas.rows = mem_array((size_t)LINES, sizeof(Row));
        canvas.background = newpad(LINES, COLS);
        clear_background();
    }
    return (Rect){0, 0, COLS, LINES};
}

bool canvas_open_background(bool reuse) {
    if (canvas.has_background && !reuse)
        clear_background();
    bool is_intact = canvas.has_background;
    canvas.has_background = canvas.keeps_background = canvas.background_is_open = true;
    return is_intact;
}

void canvas_close_background(void) {
    canvas.background_is_open = false;
}

static void write_run(WINDOW *window, const TextRun *run, const wchar_t *text) {
    wattrset(window, (int)run->attr);
    mvwaddnwstr(window, run->y, run->x, text, run->length);
}

void canvas_put(TextRun run, const wchar_t *text) {
    if (run.y < 0 || run.y >= canvas.height || run.x < 0 || run.x + run.width > canvas.width)
        return;
    Row *row = &canvas.rows[run.y];
    if (canvas.background_is_open) {
        write_run(canvas.background, &run, text);
        mark_stale(row, run.x, run.x + run.width);
    } else {
        buffer_append(&row->runs, &run, sizeof run);
        buffer_append(&row->runs, text, (size_t)run.length * sizeof *text);
    }
}

/* Returns the text of the stroke at `*offset` and moves past it, or NULL at the end. */
static const wchar_t *next_run(const Buffer *runs, size_t *offset, TextRun *run) {
    if (*offset == runs->length)
        return NULL;
    const uint8_t *bytes = runs->bytes + *offset;
    memcpy(run, bytes, sizeof *run);
    *offset += sizeof *run + (size_t)run->length * sizeof(wchar_t);
    return (const wchar_t *)(bytes + sizeof *run);
}

/* copywin is not used, because it makes curses compare the whole row. */
static void show_background(int y, int from, int to) {
    enum { PIECE = 64 };
    cchar_t cells[PIECE + 1];
    attrset(A_NORMAL); /* The last attributes would be mixed in. */
    for (int x = from; x < to; x += PIECE) {
        int count = clamp_int(to - x, 0, PIECE);
        if (mvwin_wchnstr(canvas.background, y, x, cells, count) == OK)
            mvadd_wchnstr(y, x, cells, count);
    }
}

static bool has_changed(const Row *row) {
    size_t length = row->runs.length;
    return row->stale_to > 0 || length != row->shown.length ||
           (length > 0 && memcmp(row->runs.bytes, row->shown.bytes, length) != 0);
}

/* Terminals disagree on the width of an emoji that is made of several characters. These are the
 * joiner, the variation selectors, the letters of flags and the skin tones. */
static bool joins_emoji(wchar_t character) {
    return character == 0x200D || character == 0xFE0E || character == 0xFE0F ||
           (character >= 0x1F1E6 && character <= 0x1F1FF) ||
           (character >= 0x1F3FB && character <= 0x1F3FF);
}

static bool has_joined_emoji(const TextRun *run, const wchar_t *text) {
    for (int i = 0; i < run->length; i++)
        if (joins_emoji(text[i]))
            return true;
    return false;
}

/* Returns the nearest column after `x` at which a run with a joined emoji ends, or else the edge.
 */
static int next_emoji_end(const Row *row, int x) {
    int end = canvas.width;
    TextRun run;
    size_t offset = 0;
    for (const wchar_t *text; (text = next_run(&row->runs, &offset, &run));)
        if (run.x + run.width > x && run.x + run.width < end && has_joined_emoji(&run, text))
            end = run.x + run.width;
    return end;
}

/* Curses loses track of the cursor at a joined emoji. So this blanks the row from `x` on, and sends
 * it in pieces, with a move to a fixed column after each run that has one. */
static void send_in_pieces(const Row *row, int y, int x) {
    WINDOW *whole = newpad(1, canvas.width);
    copywin(stdscr, whole, y, 0, 0, 0, 0, canvas.width - 1, FALSE);
    move(y, x);
    clrtoeol();
    refresh();
    for (int end; x < canvas.width; x = end) {
        end = next_emoji_end(row, x);
        copywin(whole, stdscr, 0, x, y, x, y, end - 1, FALSE);
        refresh();
        mvcur(-1, -1, y, end % canvas.width);
        fflush(stdout); /* mvcur writes through stdio, and refresh does not. */
    }
    delwin(whole);
}

static void show_row(Row *row, int y) {
    TextRun run;
    show_background(y, row->stale_from, row->stale_to);
    for (size_t offset = 0; next_run(&row->shown, &offset, &run);)
        show_background(y, run.x, run.x + run.width);
    size_t offset = 0;
    int emoji_from = canvas.width;
    for (const wchar_t *text; (text = next_run(&row->runs, &offset, &run));) {
        write_run(stdscr, &run, text);
        if (run.x < emoji_from && has_joined_emoji(&run, text))
            emoji_from = run.x;
    }
    if (row->has_joined_emoji)
        wredrawln(stdscr, y, 1);
    if (emoji_from < canvas.width)
        send_in_pieces(row, y, emoji_from);
    *row = (Row){row->shown, row->runs, .has_joined_emoji = emoji_from < canvas.width};
}

void canvas_end(void) {
    if (canvas.has_background && !canvas.keeps_background)
        clear_background();
    bool changed = false;
    for (int y = 0; y < canvas.height; y++) {
        Row *row = &canvas.rows[y];
        if (has_changed(row)) {
            show_row(row, y);
            changed = true;
        }
        row->runs.length = 0;
    }
    if (changed)
        refresh();
}
