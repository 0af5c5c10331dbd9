/* Text with separators, read as a table. Only roster.c needs this. */
#pragma once

#include "base/pool.h"

typedef struct {
    char *text;
    uint32_t row, column; /* from 0 */
    uint32_t row_width;   /* in cells, with the empty ones */
    const char *seed;     /* roster.c sets this for a name whose row has one */
} SheetCell;

/* The cells that are not empty, row by row. */
typedef struct {
    Pool *pool;
    SheetCell *cells;
    size_t count, capacity;
    uint32_t row, column;
    Optional unclosed_row; /* where a quoted cell begins that does not end; the rest is not read */
    Optional comment_row;  /* the last comment with a separator in it */
} Sheet;

/* Comments, ruled lines and Excel's "sep=;" count as empty rows. The caller frees `cells`. */
Sheet sheet_read(const char *text, char separator, Pool *pool);
