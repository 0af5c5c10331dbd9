/* What an organiser should be told about their files: warnings, and each bad row. */
#pragma once

#include "base/pool.h"

enum { MAX_REMARKS = 100 };

typedef struct {
    Pool *pool;
    const char *lines[MAX_REMARKS]; /* plain text */
    uint32_t count;
    uint32_t bad_rows; /* also counts those beyond the limit */
} Remarks;

typedef enum { REMARK_WARNING, REMARK_BAD_ROW } RemarkKind;

/* A remark beyond the limit is dropped. */
void remarks_add(Remarks *remarks, RemarkKind kind, const char *format, ...) PRINTF_LIKE(3, 4);
