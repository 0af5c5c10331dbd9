/* Placing the start and the exit somewhere other than the corners. */
#pragma once

#include "base/random.h"
#include "maze/maze.h"

/* Chooses any two different cells. */
void maze_place_random_ends(Maze *maze, Random *random);

/* Chooses the two cells that are farthest apart. With loops, that takes a few dozen sweeps of the
 * maze. A maze too large for so many gets the farthest pair found so far. */
void maze_place_farthest_ends(Maze *maze, bool is_tree, Random *random);
