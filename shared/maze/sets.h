/* Disjoint sets: which cells are already joined by passages. */
#pragma once

#include "maze/carver.h"

/* For each member, its parent; for a set's root, minus the set's size. */
typedef int32_t Sets;

/* Puts each member in a set of its own. The caller frees the array. */
Sets *sets_new(uint32_t count);
void sets_reset(Sets *sets, uint32_t count);

static inline uint32_t sets_find(Sets *sets, uint32_t member) {
    while (sets[member] >= 0) {
        int32_t parent = sets[member];
        if (sets[parent] >= 0)
            sets[member] = sets[parent];
        member = (uint32_t)sets[member];
    }
    return member;
}

/* Returns false if they were in one set already. */
bool sets_join(Sets *sets, uint32_t a, uint32_t b);

/* Opens walls in random order, each only if it parts two sets, until one set is left. */
void carve_between_sets(Carver *carver, Sets *sets);
