/* Rows, which are JSON objects, as the cells of a table or a spreadsheet. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* A list of columns ends with an empty one. */
typedef struct {
    const char *key;
    const char *heading; /* NULL for one that only CSV has */
    bool to_the_right;
} Column;

/* The text is valid until the buffer is next used. */
const char *column_text(const Column *column, const json_t *row, Buffer *cell);

/* Excel reads a CSV file as UTF-8 only if it starts with this byte order mark. */
#define CSV_BOM "\xEF\xBB\xBF"

/* Appends a line of the keys, and one for each row. No cell can be taken for a formula. */
void columns_write_csv(const Column *columns, const json_t *rows, Buffer *out);

/* These give JSON's null for a value that is not set. */
json_t *json_optional(Optional number);
json_t *json_duration(Optional ms);
