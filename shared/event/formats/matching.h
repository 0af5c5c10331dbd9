/* How many pairs can be made of players of whom some have met already. */
#pragma once

#include "event/plan.h"

/* Players are known by their seeds, from 0. */
typedef struct {
    bool have_met[MAX_BRACKET][MAX_BRACKET];
} Meetings;

/* Returns the most pairs of `players` that have not met, with nobody in two. This is Edmonds'
 * algorithm for a maximum matching, which takes at worst the cube of `count` in steps. */
uint32_t matching_size(const Meetings *meetings, const uint32_t *players, uint32_t count);
