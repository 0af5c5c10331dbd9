#define NCURSES_WIDECHAR 1
#include "client/tui/terminal/canvas.h"

#include <curses.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

typedef struct {
    Buffer strokes;           /* of this frame, each followed by its text */
    Buffer shown;             /* those of the last frame */
    int stale_from, stale_to; /* the columns in which the backdrop has changed */
} Row;

static struct {
    int width, height;
    Row *rows;
    WINDOW *backdrop;
    bool has_backdrop;
    bool keeps_backdrop;
    bool backdrop_is_open;
} canvas;

void canvas_reset(void) {
    for (int y = 0; y < canvas.height; y++) {
        buffer_free(&canvas.rows[y].strokes);
        buffer_free(&canvas.rows[y].shown);
    }
    free(canvas.rows);
    if (canvas.backdrop)
        delwin(canvas.backdrop);
    memset(&canvas, 0, sizeof canvas);
}

static void mark_stale(Row *row, int from, int to) {
    if (row->stale_to == 0 || from < row->stale_from)
        row->stale_from = from;
    if (to > row->stale_to)
        row->stale_to = to;
}

static void clear_backdrop(void) {
    werase(canvas.backdrop);
    for (int y = 0; y < canvas.height; y++)
        mark_stale(&canvas.rows[y], 0, canvas.width);
    canvas.has_backdrop = false;
}

void canvas_begin(void) {
    canvas.keeps_backdrop = false;
    if (canvas.width == COLS && canvas.height == LINES)
        return;
    canvas_reset();
    canvas.width = COLS;
    canvas.height = LINES;
    canvas.rows = mem_array((size_t)LINES, sizeof(Row));
    canvas.backdrop = newpad(LINES, COLS);
    clear_backdrop();
}

bool canvas_open_backdrop(bool wanted) {
    if (canvas.has_backdrop && !wanted)
        clear_backdrop();
    bool is_intact = canvas.has_backdrop;
    canvas.has_backdrop = canvas.keeps_backdrop = canvas.backdrop_is_open = true;
    return is_intact;
}

void canvas_close_backdrop(void) {
    canvas.backdrop_is_open = false;
}

static void write_stroke(WINDOW *window, const Stroke *stroke, const wchar_t *text) {
    wattrset(window, (int)stroke->attr);
    mvwaddnwstr(window, stroke->y, stroke->x, text, stroke->length);
}

void canvas_put(Stroke stroke, const wchar_t *text) {
    if (stroke.y < 0 || stroke.y >= canvas.height || stroke.x < 0 ||
        stroke.x + stroke.width > canvas.width)
        return;
    Row *row = &canvas.rows[stroke.y];
    if (canvas.backdrop_is_open) {
        write_stroke(canvas.backdrop, &stroke, text);
        mark_stale(row, stroke.x, stroke.x + stroke.width);
    } else {
        buffer_append(&row->strokes, &stroke, sizeof stroke);
        buffer_append(&row->strokes, text, (size_t)stroke.length * sizeof *text);
    }
}

/* Returns the text of the stroke at `*offset` and moves past it, or NULL at the end. */
static const wchar_t *next_stroke(const Buffer *strokes, size_t *offset, Stroke *stroke) {
    if (*offset == strokes->length)
        return NULL;
    const uint8_t *bytes = strokes->bytes + *offset;
    memcpy(stroke, bytes, sizeof *stroke);
    *offset += sizeof *stroke + (size_t)stroke->length * sizeof(wchar_t);
    return (const wchar_t *)(bytes + sizeof *stroke);
}

/* Not with copywin, which has curses compare the whole row. */
static void show_backdrop(int y, int from, int to) {
    enum { PIECE = 64 };
    cchar_t cells[PIECE + 1];
    attrset(A_NORMAL); /* The last ink would be mixed in. */
    for (int x = from; x < to; x += PIECE) {
        int count = clamp_int(to - x, 0, PIECE);
        if (mvwin_wchnstr(canvas.backdrop, y, x, cells, count) == OK)
            mvadd_wchnstr(y, x, cells, count);
    }
}

static bool has_changed(const Row *row) {
    size_t length = row->strokes.length;
    return row->stale_to > 0 || length != row->shown.length ||
           (length > 0 && memcmp(row->strokes.bytes, row->shown.bytes, length) != 0);
}

static void show_row(Row *row, int y) {
    Stroke stroke;
    show_backdrop(y, row->stale_from, row->stale_to);
    for (size_t offset = 0; next_stroke(&row->shown, &offset, &stroke);)
        show_backdrop(y, stroke.x, stroke.x + stroke.width);
    size_t offset = 0;
    for (const wchar_t *text; (text = next_stroke(&row->strokes, &offset, &stroke));)
        write_stroke(stdscr, &stroke, text);
    *row = (Row){.strokes = row->shown, .shown = row->strokes};
}

void canvas_end(void) {
    if (canvas.has_backdrop && !canvas.keeps_backdrop)
        clear_backdrop();
    bool changed = false;
    for (int y = 0; y < canvas.height; y++) {
        Row *row = &canvas.rows[y];
        if (has_changed(row)) {
            show_row(row, y);
            changed = true;
        }
        row->strokes.length = 0;
    }
    if (changed)
        refresh();
}
