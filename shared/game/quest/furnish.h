/* The stages of quest_make, which share one random stream in this order. */
#pragma once

#include "base/random.h"
#include "game/quest/quest.h"

typedef struct {
    Quest *quest;
    const Maze *maze;
    Random random;
    uint32_t route_steps;
    uint8_t *walk; /* for each cell, the sides that a shortest win crosses */
} Furnisher;

/* Gates, doors and their keys. Returns false if there is no room for one of each. */
bool furnish_barriers(Furnisher *furnisher);

/* Needs the walk, and leaves it passable. */
void furnish_patrols(Furnisher *furnisher);

/* Whether nothing is in the cell yet, and it is not the treasure's. */
static inline bool is_vacant(const Furnisher *furnisher, Cell cell) {
    const Site *site = &furnisher->quest->sites[cell];
    return !site->landmark && !site->key && !site->monster && cell != furnisher->maze->exit;
}

/* One for so many steps of the route, at least one, and at most `most`. */
static inline uint32_t one_per(const Furnisher *furnisher, uint32_t steps, uint32_t most) {
    return min_u32(max_u32(furnisher->route_steps / steps, 1), most);
}
