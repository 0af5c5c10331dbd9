#include "maze/ends.h"

#include "base/memory.h"
#include "maze/carver.h"
#include "maze/solve.h"

enum { SWEEP_CELL_BUDGET = 20 * 1000 * 1000, FEWEST_SWEEPS = 4 };

void maze_place_random_ends(Maze *maze, Random *random) {
    uint32_t cells = maze_cells(maze);
    maze->start = random_cell(random, maze);
    maze->exit = (maze->start + 1 + random_below(random, cells - 1)) % cells;
}

/* For each cell, what is known of the distance to the cell farthest from it. */
typedef struct {
    uint32_t least, most;
} Reach;

/* Measures the origin's reach. By the triangle inequality, that bounds every other cell's. */
static void sweep_from(Maze *maze, Cell origin, Reach *reaches, uint32_t *longest) {
    uint32_t *distances = maze_distances(maze, origin);
    Cell farthest = maze_farthest(maze, distances);
    uint32_t reach = distances[farthest];
    if (reach > *longest) {
        *longest = reach;
        maze->start = origin;
        maze->exit = farthest;
    }
    for (Cell cell = 0; cell < maze_cells(maze); cell++) {
        uint32_t distance = distances[cell];
        reaches[cell].least = max_u32(reaches[cell].least, max_u32(distance, reach - distance));
        reaches[cell].most = min_u32(reaches[cell].most, reach + distance);
    }
    free(distances);
}

/* An outer cell may give a longer pair, and a central one rules many cells out. Returns NO_CELL
 * when no cell is left that could beat `longest`. */
static Cell next_origin(const Maze *maze, const Reach *reaches, uint32_t longest, bool outer) {
    Cell outermost = NO_CELL, innermost = NO_CELL;
    for (Cell cell = 0; cell < maze_cells(maze); cell++) {
        Reach reach = reaches[cell];
        if (reach.most > longest && (outermost == NO_CELL || reach.most > reaches[outermost].most))
            outermost = cell;
        if (reach.least < reach.most &&
            (innermost == NO_CELL || reach.least < reaches[innermost].least))
            innermost = cell;
    }
    return outer || outermost == NO_CELL ? outermost : innermost;
}

/* Takes and Kosters' bounding method. In a tree the first two sweeps already find the pair. */
void maze_place_farthest_ends(Maze *maze, bool is_tree, Random *random) {
    Reach *reaches = mem_resize(NULL, maze_cells(maze), sizeof *reaches);
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        reaches[cell] = (Reach){0, UNREACHABLE};

    uint32_t sweeps = is_tree ? 2 : max_u32(FEWEST_SWEEPS, SWEEP_CELL_BUDGET / maze_cells(maze));
    uint32_t longest = 0;
    Cell origin = random_cell(random, maze);
    for (uint32_t sweep = 0; sweep < sweeps && origin != NO_CELL; sweep++) {
        sweep_from(maze, origin, reaches, &longest);
        origin = next_origin(maze, reaches, longest, sweep % 2 == 0);
    }
    free(reaches);
}
