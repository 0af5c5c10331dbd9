/* The cells within a few steps of one cell. A flood is reused, so each run costs only as much as
 * the cells it reaches. */
#pragma once

#include "maze/maze.h"

enum { FLOOD_MAX_RADIUS = 254 };

typedef struct {
    Cell *cells; /* those reached, nearest first */
    uint32_t count;
    uint8_t *marks; /* for each cell: 0, or its distance plus one */
} Flood;

/* Pair with flood_free, which also takes a zeroed flood. */
void flood_init(Flood *flood, const Maze *maze);
void flood_free(Flood *flood);

/* `barred` is NULL, or has a non-zero byte for each cell that the flood must not enter. */
void flood_run(Flood *flood, const Maze *maze, Cell origin, uint32_t radius, const uint8_t *barred);

static inline bool flood_reached(const Flood *flood, Cell cell) {
    return flood->marks[cell] != 0;
}

static inline uint32_t flood_distance(const Flood *flood, Cell cell) {
    return flood->marks[cell] - 1U;
}
