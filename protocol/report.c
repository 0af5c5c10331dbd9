#include "protocol/report.h"

#include <assert.h>
#include <stdarg.h>
#include <string.h>

ReportDraft report_begin(Pool *pool, uint32_t offset, const char *columns) {
    ReportCell *names = POOL_ARRAY(pool, strlen(columns), ReportCell);
    uint32_t count = 0;
    for (char *rest = pool_copy(pool, columns, strlen(columns) + 1); rest;)
        names[count++].text = strsep(&rest, " ");
    ReportCell *cells = POOL_ARRAY(pool, count * REPORT_MAX_ROWS, ReportCell);
    return (ReportDraft){
        {.columns = names, .columns_count = count, .cells = cells}, pool, cells, offset};
}

void report_add_row(ReportDraft *draft, const char *types, ...) {
    assert(strlen(types) == draft->report.columns_count);
    uint32_t row = draft->rows_offered++;
    if (row == draft->offset + REPORT_MAX_ROWS)
        draft->report.next = some(row);
    if (row < draft->offset || draft->report.next.set)
        return;
    va_list values;
    va_start(values, types);
    for (; *types; types++)
        draft->cells[draft->report.cells_count++] =
            *types == 's'   ? (ReportCell){pool_text(draft->pool, va_arg(values, const char *))}
            : *types == 'o' ? (ReportCell){.number = va_arg(values, Optional)}
                            : (ReportCell){.number = some(va_arg(values, uint32_t))};
    va_end(values);
}
