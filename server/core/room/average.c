#include "server/core/room/average.h"

#include <assert.h>

enum { COUNTED_RUNS = AVERAGE_RUNS - 2 };

static uint32_t time_or_worst(const AverageRun *run) {
    return value_or(run->time_ms, UINT32_MAX);
}

/* Among equal times the first is the best and the last is the worst, so two are always dropped. */
static uint32_t drop_and_average(AverageRun runs[AVERAGE_RUNS]) {
    AverageRun *best = runs, *worst = runs;
    uint32_t sum = 0;
    for (AverageRun *run = runs; run < runs + AVERAGE_RUNS; run++) {
        best = time_or_worst(run) < time_or_worst(best) ? run : best;
        worst = time_or_worst(run) >= time_or_worst(worst) ? run : worst;
        sum += value_or(run->time_ms, 0);
    }
    best->dropped = worst->dropped = true;
    sum -= best->time_ms.value + value_or(worst->time_ms, 0);
    return (sum + COUNTED_RUNS / 2) / COUNTED_RUNS;
}

static bool has_unfinished_run(const Average *average) {
    bool found = false;
    for (uint32_t i = 0; i < average->count; i++)
        found |= !average->runs[i].time_ms.set;
    return found;
}

void average_add_run(Average *average, Token id, Optional time_ms) {
    assert(!average->is_over);
    bool fails = !time_ms.set && has_unfinished_run(average);
    average->ids[average->count] = id;
    average->runs[average->count++].time_ms = time_ms;
    average->is_over = fails || average->count == AVERAGE_RUNS;
    if (average->is_over && !fails)
        average->time_ms = some(drop_and_average(average->runs));
}

bool average_ends_on_forfeit(const Average *average) {
    return average->count == AVERAGE_RUNS - 1 || has_unfinished_run(average);
}

AverageInfo average_describe(const Average *average) {
    return (AverageInfo){average->runs,    average->count, average->is_over,
                         average->time_ms, average->rank,  average->personal_best};
}
