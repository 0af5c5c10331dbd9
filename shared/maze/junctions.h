/* A maze boiled down to what decides its routes: dead ends are cut away, and each corridor becomes
 * one link between two junctions. */
#pragma once

#include "maze/maze.h"

enum { START_JUNCTION, EXIT_JUNCTION };

typedef struct {
    Cell cell;
    uint32_t link_count;
    uint32_t links[4]; /* junctions; one comes twice when two corridors lead to it */
} Junction;

/* Returns the junctions, which the caller frees, or NULL if there are more than `limit`.
 * The start and the exit, which must differ, always count as junctions. */
Junction *maze_junctions(const Maze *maze, uint32_t limit, uint32_t *count);
