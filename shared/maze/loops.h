/* Turning dead ends into loops, so that a maze has several routes. */
#pragma once

#include "base/random.h"
#include "maze/maze.h"

/* Leaves `percent` fewer dead ends, to the nearest one. Only the two ends of a maze that is one
 * cell wide cannot be opened. */
void maze_open_loops(Maze *maze, uint32_t percent, Random *random);
