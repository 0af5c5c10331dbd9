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
} QuestBuilder;

/* Places gates, doors and keys. Returns false if there is no room for one of each. */
bool quest_place_barriers(QuestBuilder *builder);

/* Tries to place this many monsters across `walk`, which must be set, in such a way that they can
 * be passed. */
void quest_place_patrols(QuestBuilder *builder, uint32_t wanted);

/* Whether nothing is in the cell yet, and it is not the treasure's. */
static inline bool is_vacant(const QuestBuilder *builder, Cell cell) {
    const Site *site = &builder->quest->sites[cell];
    return !site->landmark && !site->key && !site->monster && !site->sleeper &&
           cell != builder->maze->exit;
}

/* Returns how many to place: one for every `steps` of the route, from 1 to `most`. */
static inline uint32_t one_per(const QuestBuilder *builder, uint32_t steps, uint32_t most) {
    return min_u32(max_u32(builder->route_steps / steps, 1), most);
}
