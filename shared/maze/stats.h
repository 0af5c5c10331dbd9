/* What a maze is like, in figures. docs/reference/mazes.md defines each. */
#pragma once

#include "base/progress.h"
#include "maze/routes.h"

typedef struct {
    uint32_t dead_ends;
    uint32_t junctions;
    uint32_t loops; /* passages beyond those of a tree */
    uint32_t longest_corridor;
    uint32_t route_steps;
    uint32_t decisions;
    uint64_t blind_steps;
    uint32_t blind_runs; /* that blind_steps is the mean of; 0 if it is exact */
    RouteCount shortest_routes;
    RouteCount routes;
} MazeStats;

/* Every cell must be reachable, as in any generated maze. */
MazeStats maze_stats(const Maze *maze, const Progress *progress);

/* Works out `decisions` alone, which is much quicker. */
uint32_t maze_count_decisions(const Maze *maze);
