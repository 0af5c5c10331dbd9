/* Private to ruins_make: one try at a level's start, doors, rubble, holes and sleepers. */
#pragma once

#include "base/random.h"
#include "game/ruins/ruins.h"

typedef struct {
    const RuinsLevel *level;
    Random *random;
    Quest *quest;
    Maze *maze;
    Maze walkable;  /* the maze without the passages that rubble and sleepers block */
    uint8_t *zones; /* for each cell, how many sealed doors lie between it and the start */
    Cell *route;    /* a shortest walkable way, from the start to the treasure */
    uint32_t route_steps;
} Layout;

/* Set the first four members. Returns false if this try found no room for something. Either way,
 * pair it with layout_free. */
bool layout_make(Layout *layout);
void layout_free(Layout *layout);
