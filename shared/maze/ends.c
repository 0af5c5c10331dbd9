#include "maze/ends.h"

#include "base/memory.h"
#include "maze/carver.h"
#include "maze/solve.h"

enum { MAX_SWEEPS = 8 };

void maze_place_random_ends(Maze *maze, Random *random) {
    uint32_t cells = maze_cells(maze);
    maze->start = random_cell(random, maze);
    maze->exit = (maze->start + 1 + random_below(random, cells - 1)) % cells;
}

void maze_place_farthest_ends(Maze *maze, Random *random) {
    maze->exit = random_cell(random, maze);
    for (uint32_t sweep = 0, longest = 0; sweep < MAX_SWEEPS; sweep++) {
        uint32_t *distances = maze_distances(maze, maze->exit);
        Cell farthest = maze_farthest(maze, distances);
        uint32_t steps = distances[farthest];
        free(distances);
        if (steps <= longest)
            break;
        longest = steps;
        maze->start = maze->exit;
        maze->exit = farthest;
    }
}
