/* Counting the routes that a racer could sensibly choose between. */
#pragma once

#include "maze/maze.h"

/* Counts the shortest route and its rivals. A rival is at most half as long again, has a long
 * stretch that no shorter way cuts across, and is a tenth of the shortest route longer than the
 * last route counted. The route must have at least ten steps. */
uint32_t maze_count_choices(const Maze *maze);
