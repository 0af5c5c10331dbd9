#include "client/commands/table.h"

#include <csv.h>
#include <string.h>

#include "base/buffer.h"
#include "base/duration.h"
#include "base/text.h"

enum { MOST_COLUMNS = 128 };

const OptionGroup FORMAT_FLAGS = {
    "Format",
    (const Option[]){
        {"--format", "F", "table (the default), json or csv"},
        {"--json", NULL, "the same as --format json"},
        {0},
    },
};

bool table_read_format(const Arguments *arguments, TableFormat *format, Problem *problem) {
    static const char *const NAMES[FORMAT_COUNT] = {"table", "json", "csv"};
    const char *name = arguments_text(arguments, "--format");
    if (!name)
        name = NAMES[arguments_has(arguments, "--json") ? FORMAT_JSON : FORMAT_TABLE];
    int index = TEXT_CHOOSE("format", name, NAMES, problem);
    *format = index < 0 ? FORMAT_TABLE : (TableFormat)index;
    return index >= 0;
}

json_t *json_optional(Optional number) {
    return number.set ? json_integer(number.value) : json_null();
}

json_t *json_date(Optional date) {
    return date.set ? json_string(date_iso(date.value).text) : json_null();
}

json_t *json_duration(Optional ms) {
    return ms.set ? json_string(duration_exact(ms.value).text) : json_null();
}

void json_add_board(json_t *object, const BoardOptions *board) {
    json_object_update_new(object,
                           json_pack("{ss? ss? ss? ss? so so so sb}", "mode", board->mode, "preset",
                                     board->preset, "id", board->id, "day", board->day, "step_ms",
                                     json_optional(board->step_ms), "fog",
                                     json_optional(board->fog), "lag_allowance_ms",
                                     json_optional(board->lag_allowance_ms), "bots", board->bots));
}

void json_print(const json_t *value) {
    json_dumpf(value, stdout, JSON_INDENT(2));
    putchar('\n');
}

/* The text is valid until the buffer is next used. */
static const char *cell_text(const json_t *row, const Column *column, Buffer *cell) {
    const json_t *value = json_object_get(row, column->key);
    cell->length = 0;
    if (json_is_string(value))
        buffer_add_text(cell, json_string_value(value));
    else if (json_is_integer(value))
        buffer_printf(cell, "%lld", (long long)json_integer_value(value));
    else if (json_is_boolean(value))
        buffer_add_text(cell, json_is_true(value) ? "yes" : "no");
    return buffer_text(cell);
}

/* Also in their full-width forms, which some spreadsheets fold. */
static bool starts_formula(const char *text) {
    static const char *const SIGNS[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \"");
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (strncmp(text, SIGNS[i], strlen(SIGNS[i])) == 0)
            return true;
    return false;
}

/* An apostrophe keeps a cell text. Some locales split cells at a semicolon, in quotes or not. */
static void print_csv_cell(const char *text) {
    Buffer safe = {0};
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at))
            buffer_add_text(&safe, "'");
        buffer_append(&safe, at, 1);
    }
    if (strpbrk(text, ",\";"))
        csv_fwrite(stdout, safe.bytes, safe.length);
    else
        fputs(buffer_text(&safe), stdout);
    buffer_free(&safe);
}

static void print_csv(const Column *columns, const json_t *rows) {
    Buffer cell = {0};
    for (size_t line = 0; line <= json_array_size(rows); line++) {
        for (const Column *column = columns; column->key; column++) {
            print_csv_cell(line ? cell_text(json_array_get(rows, line - 1), column, &cell)
                                : column->key);
            putchar(column[1].key ? ',' : '\n');
        }
    }
    buffer_free(&cell);
}

/* `row` is NULL for the headings. A column of no width is left out. */
static void print_line(const Column *columns, const int *widths, const json_t *row) {
    Buffer line = {0}, cell = {0};
    buffer_add_text(&line, json_is_true(json_object_get(row, "own")) ? "> " : "  ");
    for (size_t i = 0; columns[i].key; i++) {
        if (widths[i] == 0)
            continue;
        const char *text = row ? cell_text(row, &columns[i], &cell) : columns[i].heading;
        int gap = widths[i] - text_width(text), before = columns[i].to_the_right ? gap : 0;
        buffer_printf(&line, "%*s%s%*s  ", before, "", text, gap - before, "");
    }
    while (line.length > 0 && line.bytes[line.length - 1] == ' ')
        line.length--;
    puts(buffer_text(&line));
    buffer_free(&line);
    buffer_free(&cell);
}

static void print_for_people(const Column *columns, const json_t *rows) {
    int widths[MOST_COLUMNS] = {0};
    Buffer cell = {0};
    for (size_t i = 0; columns[i].key; i++) {
        for (size_t line = 0; columns[i].heading && line < json_array_size(rows); line++) {
            int width = text_width(cell_text(json_array_get(rows, line), &columns[i], &cell));
            widths[i] = width > widths[i] ? width : widths[i];
        }
        if (widths[i] > 0 && text_width(columns[i].heading) > widths[i])
            widths[i] = text_width(columns[i].heading);
    }
    buffer_free(&cell);
    for (size_t line = 0; json_array_size(rows) > 0 && line <= json_array_size(rows); line++)
        print_line(columns, widths, line ? json_array_get(rows, line - 1) : NULL);
}

void table_print(const Column *columns, const json_t *rows, TableFormat format) {
    if (format == FORMAT_JSON)
        json_print(rows);
    else if (format == FORMAT_CSV)
        print_csv(columns, rows);
    else
        print_for_people(columns, rows);
}
