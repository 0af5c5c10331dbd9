/* How a long job tells its caller how far it is. A NULL Progress is allowed everywhere. */
#pragma once

#include "base/common.h"

typedef struct {
    void (*report)(void *context, const char *stage, uint64_t done, uint64_t total);
    void *context;
} Progress;

static inline void progress_report(const Progress *progress, const char *stage, uint64_t done,
                                   uint64_t total) {
    if (progress)
        progress->report(progress->context, stage, done, total);
}
