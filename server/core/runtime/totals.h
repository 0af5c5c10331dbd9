/* Counters for the metrics, since the server started. */
#pragma once

#include "protocol/errors.h"

typedef struct {
    uint64_t moves; /* accepted steps */
    uint64_t games; /* games that reached their results */
    uint64_t store_errors;
    uint64_t refusals[ERROR_CODE_COUNT];
} Totals;
