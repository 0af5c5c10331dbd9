/* Text with separators, read as a table. Only roster.c needs this. */
#pragma once

#include "base/pool.h"

typedef struct {
    const char *text;
    uint32_t row, column; /* from 0 */
    uint32_t row_width;   /* in cells, with the empty ones */
} SheetCell;

/* The cells that are not empty, row by row. */
typedef struct {
    Pool *pool;
    SheetCell *cells;
    size_t count, capacity;
    uint32_t row, column;
    bool unclosed;
} Sheet;

/* Comments, ruled lines and Excel's "sep=;" count as empty rows. The caller frees `cells`. */
Sheet sheet_read(const char *text, char separator, Pool *pool);
