/* A set of five time trials. The best and the worst are dropped, and the rest are averaged. */
#pragma once

#include "base/token.h"
#include "protocol/messages.h"

/* All zeroes is a set with no run yet. */
typedef struct {
    AverageRun runs[AVERAGE_RUNS];
    Token ids[AVERAGE_RUNS];
    uint32_t count;
    bool is_over;
    Optional time_ms; /* once it is over, unless two runs were unfinished */
    Optional rank;    /* on the leaderboard, once it is saved */
    bool personal_best;
} Average;

/* `time_ms` is not set for an unfinished run. A second such run ends the set. */
void average_add_run(Average *average, Token id, Optional time_ms);

/* Whether the set would be over if its next run were unfinished. */
bool average_ends_on_forfeit(const Average *average);

/* The result points into `average`. */
AverageInfo average_describe(const Average *average);
