/* Placing the start and the exit somewhere other than the corners. */
#pragma once

#include "base/random.h"
#include "maze/maze.h"

/* Any two different cells. */
void maze_place_random_ends(Maze *maze, Random *random);

/* The two cells that are farthest apart. That is exact without loops; with them it is a pair of
 * which each is as far as can be from the other, found in a bounded number of sweeps. */
void maze_place_farthest_ends(Maze *maze, Random *random);
