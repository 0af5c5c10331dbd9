/* Walls as lines of characters, the same in a file and on the screen. A cell is four columns by two
 * rows, which looks square. Points and edges are counted from 0 to the width and height. */
#pragma once

#include "maze/maze.h"

enum { CELL_COLUMNS = 4, CELL_ROWS = 2 };

typedef enum { LINES_BOX, LINES_ASCII } LineStyle;

/* Whether a wall runs east, or south, from the point at the top left of cell (x, y). A wall between
 * two cells in fog is unknown, and counts as absent. */
bool wall_runs_east(const Maze *maze, uint32_t x, uint32_t y);
bool wall_runs_south(const Maze *maze, uint32_t x, uint32_t y);

/* The walls that meet at that point. */
Sides walls_at_point(const Maze *maze, uint32_t x, uint32_t y);

/* One character, as a static string: the line that reaches out to these sides. */
const char *wall_glyph(Sides sides, LineStyle style);
