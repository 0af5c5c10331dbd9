#include "client/tui/terminal/draw.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "base/text.h"

enum { LONGEST_TEXT = 1024 };

Text formatted(const char *format, ...) {
    Text result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Text capitalised(const char *text) {
    Text result = formatted("%s", text);
    result.text[0] = (char)toupper((unsigned char)result.text[0]);
    return result;
}

Text as_sentence(const char *clause) {
    return formatted("%s.", capitalised(clause).text);
}

Rect rect_cut_top(Rect *rect, int rows) {
    Rect piece = {rect->x, rect->y, rect->width, clamp_int(rows, 0, rect->height)};
    rect->y += piece.height;
    rect->height -= piece.height;
    return piece;
}

Rect rect_cut_bottom(Rect *rect, int rows) {
    rows = clamp_int(rows, 0, rect->height);
    rect->height -= rows;
    return (Rect){rect->x, rect->y + rect->height, rect->width, rows};
}

Rect rect_cut_left(Rect *rect, int columns) {
    Rect piece = {rect->x, rect->y, clamp_int(columns, 0, rect->width), rect->height};
    rect->x += piece.width;
    rect->width -= piece.width;
    return piece;
}

Rect rect_centred(Rect outer, int width, int height) {
    width = clamp_int(width, 0, outer.width);
    height = clamp_int(height, 0, outer.height);
    return (Rect){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2, width,
                  height};
}

Rect rect_page(Rect outer, int width, int height) {
    return rect_centred(outer, clamp_int(outer.width - 2, 0, width), height);
}

Pen viewport_next_row(Viewport *viewport) {
    Rect window = viewport->window;
    int row = viewport->next_row++;
    return (Pen){window.x, window.y + row, row >= 0 && row < window.height ? window.width : 0};
}

Pen pen_next_row(Rect *rect) {
    Rect row = rect_cut_top(rect, 1);
    return (Pen){row.x, row.y, row.height ? row.width : 0};
}

Pen pen_cut_right(Pen *pen, int columns) {
    columns = clamp_int(columns, 0, pen->width);
    pen->width -= columns;
    return (Pen){pen->x + pen->width, pen->y, columns};
}

void pen_skip(Pen *pen, int columns) {
    columns = clamp_int(columns, 0, pen->width);
    pen->x += columns;
    pen->width -= columns;
}

/* Reads a character as this terminal can show it. Widths are the C library's, as curses' are. */
static wchar_t next_shown(const char **text, int *width) {
    *width = 1;
    if (**text >= ' ' && **text <= '~')
        return (wchar_t)(uint8_t) * (*text)++;
    wchar_t character = (wchar_t)text_next(text);
    *width = character < 0x80 || style_is_unicode() ? wcwidth(character) : -1;
    if (*width >= 0)
        return character;
    *width = 1;
    return L'?';
}

/* Returns where the part of `text` that fits in `room` columns ends. */
static const char *fit(const char *text, int room, int *used) {
    for (*used = 0; *text;) {
        const char *next = text;
        int width;
        next_shown(&next, &width);
        if (*used + width > room)
            break;
        *used += width;
        text = next;
    }
    return text;
}

static int shown_width(const char *text) {
    int width;
    fit(text, INT_MAX / 2, &width);
    return width;
}

static void put(Pen *pen, Attr with, const char *text, const char *end) {
    wchar_t shown[LONGEST_TEXT];
    int count = 0, columns = 0;
    while (text < end && count < LONGEST_TEXT) {
        int width;
        shown[count] = next_shown(&text, &width);
        columns += width;
        count += columns > 0; /* A leading accent would land on whatever is to the left. */
    }
    if (count == 0)
        return;
    canvas_put((TextRun){pen->x, pen->y, columns, with, count}, shown);
    pen_skip(pen, columns);
}

void pen_write(Pen *pen, Attr with, const char *text) {
    int used;
    const char *end = fit(text, pen->width, &used);
    if (*end == '\0') {
        put(pen, with, text, end);
    } else if (pen->width > 0) {
        const char *ellipsis = glyph("…", "~");
        put(pen, with, text, fit(text, pen->width - 1, &used));
        put(pen, with, ellipsis, ellipsis + strlen(ellipsis));
        pen_skip(pen, pen->width);
    }
}

void pen_write_right(Pen *pen, Attr with, const char *text) {
    Pen right = pen_cut_right(pen, shown_width(text));
    pen_write(&right, with, text);
    pen_cut_right(pen, *text ? 1 : 0);
}

void pen_repeat(Pen *pen, Attr with, const char *text, int count) {
    /* Bars and rules are long, so a single narrow character goes in runs. */
    int width;
    const char *end = text;
    wchar_t run[LONGEST_TEXT], character = next_shown(&end, &width);
    if (*end == '\0' && width == 1) {
        int length = clamp_int(clamp_int(count, 0, pen->width), 0, LONGEST_TEXT);
        wmemset(run, character, (size_t)length);
        if (length > 0)
            canvas_put((TextRun){pen->x, pen->y, length, with, length}, run);
        pen_skip(pen, length);
        count -= length;
    }
    while (count-- > 0 && pen->width > 0)
        pen_write(pen, with, text);
}

void pen_column(Pen *pen, Attr with, int columns, const char *text) {
    Pen column = {pen->x, pen->y, clamp_int(columns, 0, pen->width)};
    pen_write(&column, with, text);
    pen_repeat(&column, with, " ", column.width);
    pen_skip(pen, columns);
}

void pen_chip(Pen *pen, const Badge *badge, bool is_you) {
    pen_printf(pen, attr_of_racer(badge->colour, is_you), is_you ? "[%1s]" : " %1s ",
               badge->letter);
}

void pen_racer(Pen *pen, const Badge *badge, bool is_you) {
    pen_chip(pen, badge, is_you);
    const char *kind = badge_kind(badge);
    pen_skip(pen, pen->width > shown_width(*kind ? kind : "bot"));
    /* A bot's name gives way to its label, never the reverse. */
    Pen label = pen_cut_right(pen, *kind ? 1 + shown_width(kind) : 0);
    int name_starts = pen->x;
    pen_write(pen, attr(is_you ? STYLE_STRONG : STYLE_PLAIN), badge->name);
    pen->width += label.width;
    if (*kind)
        pen_printf(pen, attr(STYLE_FAINT), "%s%s", pen->x > name_starts ? " " : "", kind);
}

void draw_clear(Rect rect) {
    while (rect.height > 0) {
        Pen pen = pen_next_row(&rect);
        pen_repeat(&pen, attr(STYLE_PLAIN), " ", pen.width);
    }
}

void draw_line(Rect *rect, Attr with, const char *text) {
    Pen pen = pen_next_row(rect);
    pen_write(&pen, with, text);
}

void draw_centred_line(Rect *rect, Attr with, const char *text) {
    Pen pen = pen_next_row(rect);
    pen_skip(&pen, (pen.width - shown_width(text)) / 2);
    pen_write(&pen, with, text);
}

static void draw_box_row(Rect *rect, Attr with, const char *left, const char *fill,
                         const char *right) {
    Pen pen = pen_next_row(rect);
    pen_write(&pen, with, left);
    pen_repeat(&pen, with, fill, pen.width - 1);
    pen_write(&pen, with, right);
}

Rect draw_box(Rect rect, const char *title, bool focused) {
    if (rect.width < 6 || rect.height < 2)
        return (Rect){rect.x, rect.y, 0, 0};
    Rect inside = {rect.x + 2, rect.y + 1, rect.width - 4, rect.height - 2};
    Pen heading = {inside.x - 1, rect.y, inside.width + 2};
    Attr line = attr(focused ? STYLE_WALL : STYLE_FAINT);
    draw_box_row(&rect, line, glyph("╭", "."), glyph("─", "-"), glyph("╮", "."));
    while (rect.height > 1)
        draw_box_row(&rect, line, glyph("│", "|"), " ", glyph("│", "|"));
    draw_box_row(&rect, line, glyph("╰", "'"), glyph("─", "-"), glyph("╯", "'"));
    if (title)
        pen_printf(&heading, attr(focused ? STYLE_ACCENT : STYLE_STRONG), " %s ", title);
    return inside;
}

/* Returns where the first wrapped line ends, and moves `*text` to the start of the next. */
static const char *wrap(const char **text, int width) {
    int used;
    const char *start = *text, *end = fit(start, width, &used);
    if (*end != '\0') {
        const char *space = end;
        while (space > start && *space != ' ')
            space--;
        end = space > start ? space : end;
    }
    *text = end + strspn(end, " ");
    if (*text == start)
        text_next(text); /* Too narrow even for one character. */
    return end;
}

void pen_write_wrapped(Pen pen, Attr with, const char **text, int width) {
    const char *start = *text, *end = wrap(text, width);
    if (pen.width >= width)
        put(&pen, with, start, end);
}

void draw_paragraph(Rect *rect, Attr with, const char *text) {
    while (*text && rect->height > 0)
        pen_write_wrapped(pen_next_row(rect), with, &text, rect->width);
}

int paragraph_rows(const char *text, int width) {
    int rows = 0;
    for (; *text; rows++)
        wrap(&text, width);
    return rows;
}

uint32_t first_visible_row(uint32_t wanted, uint32_t count, int rows) {
    return (uint32_t)clamp_int((int)wanted - rows / 2, 0, (int)count - rows);
}
