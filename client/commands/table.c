#include "client/commands/table.h"

#include "base/text.h"

enum { MOST_COLUMNS = 128 };

const OptionGroup FORMAT_FLAGS = {
    "Format",
    (const Option[]){
        {"--format", "F", "table (the default), json or csv"},
        {"--json", NULL, "the same as --format json"},
        {"--bom", NULL, "csv for Excel, which needs a byte order mark to show accents"},
        {0},
    },
};

bool table_read_format(const Arguments *arguments, TableFormat *format, Problem *problem) {
    static const char *const NAMES[] = {"table", "json", "csv"};
    const char *name = arguments_text(arguments, "--format");
    bool bom = arguments_has(arguments, "--bom");
    if (!name)
        name = arguments_has(arguments, "--json") ? "json" : bom ? "csv" : "table";
    int index = TEXT_CHOOSE("format", name, NAMES, problem);
    *format = index < 0 ? FORMAT_TABLE : bom ? FORMAT_CSV_WITH_BOM : (TableFormat)index;
    return index >= 0 &&
           (!bom || index == FORMAT_CSV || problem_set(problem, "--bom goes with --format csv"));
}

json_t *json_date(Optional date) {
    return date.set ? json_string(date_iso(date.value).text) : json_null();
}

void json_add_board(json_t *object, const BoardOptions *board) {
    json_object_update_new(object,
                           json_pack("{ss? ss? ss? ss? so so so sb}", "mode", board->mode, "preset",
                                     board->preset, "id", board->id, "day", board->day, "step_ms",
                                     json_optional(board->step_ms), "fog",
                                     json_optional(board->fog), "lag_allowance_ms",
                                     json_optional(board->lag_allowance_ms), "bots", board->bots));
    if (board->average.value)
        json_object_set_new(object, "average", json_true());
}

json_t *json_average_runs(const AverageRun *runs, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(list,
                              json_pack("{so sb ss*}", "time_ms", json_optional(runs[i].time_ms),
                                        "dropped", runs[i].dropped, "run", runs[i].run));
    return list;
}

void json_print(const json_t *value) {
    json_dumpf(value, stdout, JSON_INDENT(2));
    putchar('\n');
}

static void print_csv(const Column *columns, const json_t *rows, TableFormat format) {
    Buffer sheet = {0};
    if (format == FORMAT_CSV_WITH_BOM)
        buffer_add_text(&sheet, CSV_BOM);
    columns_write_csv(columns, rows, &sheet);
    fputs(buffer_text(&sheet), stdout);
    buffer_free(&sheet);
}

/* `row` is NULL for the headings. A column of no width is left out. */
static void print_line(const Column *columns, const int *widths, const json_t *row) {
    Buffer line = {0}, cell = {0};
    buffer_add_text(&line, json_is_true(json_object_get(row, "own")) ? "> " : "  ");
    for (size_t i = 0; columns[i].key; i++) {
        if (widths[i] == 0)
            continue;
        const char *text = row ? column_text(&columns[i], row, &cell) : columns[i].heading;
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
            int width = text_width(column_text(&columns[i], json_array_get(rows, line), &cell));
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
    else if (table_is_csv(format))
        print_csv(columns, rows, format);
    else
        print_for_people(columns, rows);
}
