/* Binary tree: open each cell to the north or to the west. With north and east, the route between
 * the usual corners would always run along the border. */
#include "maze/generator.h"

void carve_binary_tree(Carver *carver) {
    const Maze *maze = carver->maze;
    for (uint32_t y = 0; y < maze->height; y++) {
        for (uint32_t x = 0; x < maze->width; x++) {
            Sides choices = (y > 0 ? NORTH : 0U) | (x > 0 ? WEST : 0U);
            if (choices)
                carve(carver, maze_cell(maze, x, y), random_side(carver->random, choices));
        }
    }
}
