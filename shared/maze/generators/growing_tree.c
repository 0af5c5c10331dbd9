/* Growing tree: extend the newest cell three times in four, like the backtracker, and otherwise a
 * random one, like Prim's. */
#include "base/memory.h"
#include "maze/generator.h"

void carve_growing_tree(Carver *carver) {
    const Maze *maze = carver->maze;
    Random *random = carver->random;
    Cell *active = mem_resize(NULL, maze_cells(maze), sizeof *active);
    uint32_t oldest = 0, end = 0;
    active[end++] = random_cell(random, maze);

    while (oldest < end) {
        bool newest = random_byte(random) % 4 != 0;
        uint32_t index = newest ? end - 1 : oldest + random_below(random, end - oldest);
        Sides choices = untouched_sides(maze, active[index]);
        if (choices)
            active[end++] = carve(carver, active[index], random_side(random, choices));
        else if (newest)
            end--;
        else
            active[index] = active[oldest++]; /* Filling from this end keeps the newest in order. */
    }
    free(active);
}
