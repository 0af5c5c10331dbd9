/* The recursive backtracker: walk at random, and at a dead end go back to the last cell that
 * still has an untouched neighbour. */
#include "base/memory.h"
#include "maze/generator.h"

void carve_backtracker(Carver *carver) {
    const Maze *maze = carver->maze;
    Cell *forks = mem_resize(NULL, maze_cells(maze), sizeof *forks);
    size_t count = 0;

    for (Cell cell = random_cell(carver->random, maze);;) {
        Sides choices = untouched_sides(maze, cell);
        if (choices) {
            /* Only a cell with a second choice is worth coming back to. */
            forks[count] = cell;
            count += (choices & (choices - 1)) != 0;
            cell = carve(carver, cell, random_side(carver->random, choices));
        } else if (count > 0) {
            cell = forks[--count];
        } else {
            break;
        }
    }
    free(forks);
}
