/* What an organiser should be told about their files: warnings, and each bad row. */
#pragma once

#include "base/pool.h"

enum { MAX_REMARKS = 100 };

typedef struct {
    Pool *pool;
    const char *lines[MAX_REMARKS]; /* plain text */
    uint32_t count;
} Remarks;

/* A remark beyond the limit is dropped. */
void remarks_add(Remarks *remarks, const char *format, ...) PRINTF_LIKE(2, 3);
