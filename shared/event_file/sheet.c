#include "event_file/sheet.h"

#include <csv.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

static void on_cell(void *bytes, size_t length, void *context) {
    Sheet *sheet = context;
    char *text = pool_array(sheet->pool, length + 1, 1);
    if (length > 0)
        memcpy(text, bytes, length);
    if (*(text = text_trim(text))) {
        sheet->cells = mem_grow(sheet->cells, sheet->count, &sheet->capacity, sizeof(SheetCell));
        sheet->cells[sheet->count++] = (SheetCell){text, sheet->row, sheet->column};
    }
    sheet->column++;
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    Sheet *sheet = context;
    for (size_t i = sheet->count; i > 0 && sheet->cells[i - 1].row == sheet->row; i--)
        sheet->cells[i - 1].row_width = sheet->column;
    sheet->row++;
    sheet->column = 0;
}

static int is_padding(unsigned char letter) {
    return letter == ' ';
}

static bool is_comment(const char *line) {
    const char *start = line + strspn(line, " "), *after_hashes = start + strspn(start, "#");
    return (after_hashes > start && strchr(" \n", *after_hashes)) || strncmp(start, "// ", 3) == 0;
}

/* A face such as -_- is a name, and not a ruled line. */
static bool is_decoration(const char *line, size_t length) {
    const char *start = line + strspn(line, " ");
    bool names_separator =
        strncasecmp(start + (*start == '"'), "sep=", 4) == 0 && length <= strlen("\"sep=;\"");
    bool is_face = length == 3 && line[0] != '_' && line[1] == '_';
    return names_separator || strncmp(line, "```", 3) == 0 ||
           (length >= 3 && strspn(line, "-=_*|+: ") == length && !is_face);
}

/* Reads on in a quoted cell that began on an earlier line, and returns the bytes that it took. This
 * is strict, so that a stray quote cannot swallow the rows below it. */
static size_t continue_cell(struct csv_parser *parser, const char *line, size_t length,
                            Sheet *sheet) {
    size_t taken = 0;
    csv_set_opts(parser, CSV_REPALL_NL | CSV_STRICT);
    for (uint32_t row = sheet->row, column = sheet->column;
         taken < length && sheet->row == row && sheet->column == column && !csv_error(parser);
         taken++)
        csv_parse(parser, line + taken, 1, on_cell, on_row, sheet);
    csv_set_opts(parser, CSV_REPALL_NL);
    return taken;
}

/* libcsv decides where each row begins, and only there can a line be a comment. */
Sheet sheet_read(const char *text, char separator, Pool *pool) {
    Sheet sheet = {pool};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_padding);
    csv_set_blk_size(&parser, 64 * 1024);
    for (bool begins_row = true; *text && !csv_error(&parser);) {
        size_t length = strcspn(text, "\n"), whole = length + (text[length] == '\n');
        uint32_t row = sheet.row;
        if (begins_row && is_comment(text) && memchr(text, separator, length))
            sheet.comment_row = some(row);
        size_t taken = begins_row ? 0 : continue_cell(&parser, text, whole, &sheet);
        if (begins_row && (is_comment(text) || is_decoration(text, length)))
            sheet.row++;
        else if (!csv_error(&parser))
            csv_parse(&parser, text + taken, whole - taken, on_cell, on_row, &sheet);
        begins_row = sheet.row > row;
        text += whole;
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_error(&parser) || csv_fini(&parser, on_cell, on_row, &sheet) != 0)
        sheet.unclosed_row = some(sheet.row);
    csv_free(&parser);
    return sheet;
}
