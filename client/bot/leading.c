#include "client/bot/leading.h"

void spread_possible(uint8_t *possible, const Maze *maze) {
    enum { BEFORE = 1, NEWLY = 2 };
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        for (Sides exits = possible[cell] & BEFORE ? maze_exits(maze, cell) : 0; exits;
             exits &= exits - 1)
            possible[maze_neighbour(maze, cell, sides_first(exits))] |= NEWLY;
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        possible[cell] = possible[cell] != 0;
}
