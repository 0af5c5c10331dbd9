/* Shortest routes. */
#pragma once

#include "maze/maze.h"

#define UNREACHABLE UINT32_MAX

/* Steps from `origin` to every cell, or UNREACHABLE. The caller frees the array. */
uint32_t *maze_distances(const Maze *maze, Cell origin);

/* The first way out of `cell` that is nearer the distances' origin; NOWHERE when none is. */
Direction maze_way_nearer(const Maze *maze, const uint32_t *distances, Cell cell);

/* The lowest-numbered of the reachable cells that are farthest from the distances' origin. */
Cell maze_farthest(const Maze *maze, const uint32_t *distances);

/* The length of the shortest route from start to exit, or UNREACHABLE. */
uint32_t maze_route_steps(const Maze *maze);

/* For each cell, the sides that one shortest route crosses. The caller frees the array. */
uint8_t *maze_route(const Maze *maze);

/* Marks one step on both of its cells, in an array like maze_route's. Returns the cell beyond. */
Cell maze_trace_step(const Maze *maze, uint8_t *path, Cell cell, Direction direction);
