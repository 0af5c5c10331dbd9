/* Building one page of a report's table. */
#pragma once

#include "protocol/bodies.h"

typedef struct {
    Report report;
    Pool *pool;
    ReportCell *cells;
    uint32_t offset;
    uint32_t rows_offered;
} ReportDraft;

/* `columns` has their names with spaces between. The report lives in the pool. */
ReportDraft report_begin(Pool *pool, uint32_t offset, const char *columns);

/* Call this for every row: it skips those that are not on the page. `types` has a letter for each
 * column: s for text or NULL, u for a uint32_t, o for an Optional. */
void report_add_row(ReportDraft *draft, const char *types, ...);
