/* Hunt-and-kill: walk at random until stuck, then start again from the first untouched cell.
 *
 * The first walk starts at the first cell. All cells before the hunted one are then in the maze,
 * so it always has a neighbour to join, and no hunt looks at a cell twice. */
#include "maze/generator.h"

static void walk(Carver *carver, Cell cell) {
    for (Sides choices; (choices = untouched_sides(carver->maze, cell));)
        cell = carve(carver, cell, random_side(carver->random, choices));
}

void carve_hunt_and_kill(Carver *carver) {
    const Maze *maze = carver->maze;
    walk(carver, 0);
    for (Cell cell = 1; cell < maze_cells(maze); cell++) {
        if (!is_untouched(maze, cell))
            continue;
        Sides toward_maze = maze_inner_sides(maze, cell) & ~untouched_sides(maze, cell);
        carve(carver, cell, random_side(carver->random, toward_maze));
        walk(carver, cell);
    }
}
