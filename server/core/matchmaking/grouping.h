/* Decides who races whom, among those who wait in a rated queue. */
#pragma once

#include "game/rating.h"

typedef struct {
    double mu;
    void *owner;
    uint32_t waited_ms;
    bool is_grouped;
} Candidate;

typedef void GroupTaker(void *context, void *const *owners, uint32_t count);

/* Calls `take` for each group that should race now. It changes the order of the candidates. */
void grouping_run(Candidate *candidates, size_t count, GroupTaker *take, void *context);
