#define NCURSES_WIDECHAR 1
#include "client/tui/terminal/canvas.h"

#include <curses.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

typedef struct {
    Buffer text_runs;         /* of this frame, each followed by its text */
    Buffer shown;             /* those of the last frame */
    int stale_from, stale_to; /* the columns in which the backdrop has changed */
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
        buffer_free(&canvas.rows[y].text_runs);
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

void canvas_begin(void) {
    canvas.keeps_background = false;
    if (canvas.width == COLS && canvas.height == LINES)
        return;
    canvas_reset();
    canvas.width = COLS;
    canvas.height = LINES;
    canvas.rows = mem_array((size_t)LINES, sizeof(Row));
    canvas.background = newpad(LINES, COLS);
    clear_background();
}

bool canvas_open_background(bool wanted) {
    if (canvas.has_background && !wanted)
        clear_background();
    bool is_intact = canvas.has_background;
    canvas.has_background = canvas.keeps_background = canvas.background_is_open = true;
    return is_intact;
}

void canvas_close_background(void) {
    canvas.background_is_open = false;
}

static void write_text_run(WINDOW *window, const TextRun *text_run, const wchar_t *text) {
    wattrset(window, (int)text_run->attr);
    mvwaddnwstr(window, text_run->y, text_run->x, text, text_run->length);
}

void canvas_put(TextRun text_run, const wchar_t *text) {
    if (text_run.y < 0 || text_run.y >= canvas.height || text_run.x < 0 ||
        text_run.x + text_run.width > canvas.width)
        return;
    Row *row = &canvas.rows[text_run.y];
    if (canvas.background_is_open) {
        write_text_run(canvas.background, &text_run, text);
        mark_stale(row, text_run.x, text_run.x + text_run.width);
    } else {
        buffer_append(&row->text_runs, &text_run, sizeof text_run);
        buffer_append(&row->text_runs, text, (size_t)text_run.length * sizeof *text);
    }
}

/* Returns the text of the stroke at `*offset` and moves past it, or NULL at the end. */
static const wchar_t *next_text_run(const Buffer *text_runs, size_t *offset, TextRun *text_run) {
    if (*offset == text_runs->length)
        return NULL;
    const uint8_t *bytes = text_runs->bytes + *offset;
    memcpy(text_run, bytes, sizeof *text_run);
    *offset += sizeof *text_run + (size_t)text_run->length * sizeof(wchar_t);
    return (const wchar_t *)(bytes + sizeof *text_run);
}

/* Not with copywin, which has curses compare the whole row. */
static void show_background(int y, int from, int to) {
    enum { PIECE = 64 };
    cchar_t cells[PIECE + 1];
    attrset(A_NORMAL); /* The last ink would be mixed in. */
    for (int x = from; x < to; x += PIECE) {
        int count = clamp_int(to - x, 0, PIECE);
        if (mvwin_wchnstr(canvas.background, y, x, cells, count) == OK)
            mvadd_wchnstr(y, x, cells, count);
    }
}

static bool has_changed(const Row *row) {
    size_t length = row->text_runs.length;
    return row->stale_to > 0 || length != row->shown.length ||
           (length > 0 && memcmp(row->text_runs.bytes, row->shown.bytes, length) != 0);
}

static void show_row(Row *row, int y) {
    TextRun text_run;
    show_background(y, row->stale_from, row->stale_to);
    for (size_t offset = 0; next_text_run(&row->shown, &offset, &text_run);)
        show_background(y, text_run.x, text_run.x + text_run.width);
    size_t offset = 0;
    for (const wchar_t *text; (text = next_text_run(&row->text_runs, &offset, &text_run));)
        write_text_run(stdscr, &text_run, text);
    *row = (Row){.text_runs = row->shown, .shown = row->text_runs};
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
        row->text_runs.length = 0;
    }
    if (changed)
        refresh();
}
