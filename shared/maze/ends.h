/* Placing the start and the exit somewhere other than the corners. */
#pragma once

#include "base/random.h"
#include "maze/maze.h"

/* Any two different cells. */
void maze_place_random_ends(Maze *maze, Random *random);

/* The two cells that are farthest apart. With loops the proof takes a few dozen sweeps of the maze;
 * one too large for that many gets the farthest pair that was found. */
void maze_place_farthest_ends(Maze *maze, bool is_tree, Random *random);
