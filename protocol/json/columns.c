#include "protocol/json/columns.h"

#include <csv.h>
#include <string.h>

#include "base/duration.h"
#include "base/formula.h"
#include "base/memory.h"

const char *column_text(const Column *column, const json_t *row, Buffer *cell) {
    const json_t *value = json_object_get(row, column->key);
    cell->length = 0;
    if (json_is_string(value))
        buffer_add_text(cell, json_string_value(value));
    else if (json_is_integer(value))
        buffer_printf(cell, "%lld", (long long)json_integer_value(value));
    else if (json_is_real(value))
        buffer_printf(cell, "%.17g", json_real_value(value));
    else if (json_is_boolean(value))
        buffer_add_text(cell, json_is_true(value) ? "yes" : "no");
    return buffer_text(cell);
}

static void write_csv_cell(const char *text, Buffer *out) {
    Buffer safe = {0};
    formula_escape(text, &safe);
    if (strpbrk(text, ",\";")) {
        size_t most = 2 * safe.length + 2;
        char *quoted = mem_array(most, 1);
        buffer_append(out, quoted, csv_write(quoted, most, safe.bytes, safe.length));
        free(quoted);
    } else {
        buffer_append(out, safe.bytes, safe.length);
    }
    buffer_free(&safe);
}

void columns_write_csv(const Column *columns, const json_t *rows, Buffer *out) {
    Buffer cell = {0};
    for (size_t line = 0; line <= json_array_size(rows); line++) {
        for (const Column *column = columns; column->key; column++) {
            const json_t *row = line ? json_array_get(rows, line - 1) : NULL;
            const char *text = row ? column_text(column, row, &cell) : column->key;
            if (json_is_number(json_object_get(row, column->key))) /* Its minus is no formula. */
                buffer_add_text(out, text);
            else
                write_csv_cell(text, out);
            buffer_add_text(out, column[1].key ? "," : "\n");
        }
    }
    buffer_free(&cell);
}

json_t *json_optional(Optional number) {
    return number.set ? json_integer(number.value) : json_null();
}

json_t *json_duration(Optional ms) {
    return ms.set ? json_string(duration_exact(ms.value).text) : json_null();
}
