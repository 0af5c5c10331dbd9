/* Sidewinder: cut each row into runs, and open one cell of each run to the north. */
#include "maze/generator.h"

void carve_sidewinder(Carver *carver) {
    const Maze *maze = carver->maze;
    for (uint32_t y = 0; y < maze->height; y++) {
        for (uint32_t x = 0, run = 1; x < maze->width; x++, run++) {
            Cell cell = maze_cell(maze, x, y);
            if (x + 1 < maze->width && (y == 0 || random_coin(carver->random))) {
                carve(carver, cell, EAST);
            } else if (y > 0) {
                carve(carver, cell - random_below(carver->random, run), NORTH);
                run = 0;
            }
        }
    }
}
