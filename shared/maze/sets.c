#include "maze/sets.h"

#include "base/memory.h"

/* How many walls ahead to fetch: in a large maze, each one's cells are a cache miss. */
enum { LOOKAHEAD = 16 };

Sets *sets_new(uint32_t count) {
    Sets *sets = mem_resize(NULL, count, sizeof *sets);
    sets_reset(sets, count);
    return sets;
}

void sets_reset(Sets *sets, uint32_t count) {
    for (uint32_t member = 0; member < count; member++)
        sets[member] = -1;
}

bool sets_join(Sets *sets, uint32_t a, uint32_t b) {
    a = sets_find(sets, a);
    b = sets_find(sets, b);
    if (a == b)
        return false;
    uint32_t larger = sets[a] <= sets[b] ? a : b, smaller = a + b - larger;
    sets[larger] += sets[smaller];
    sets[smaller] = (int32_t)larger;
    return true;
}

/* A wall is numbered twice its cell for the east side, and one more for the south. */
static Direction side_of(uint32_t wall) {
    return wall % 2 ? SOUTH : EAST;
}

static Cell cell_beyond(const Maze *maze, uint32_t wall) {
    return maze_neighbour(maze, wall / 2, side_of(wall));
}

void carve_between_sets(Carver *carver, Sets *sets) {
    const Maze *maze = carver->maze;
    uint32_t *walls = mem_resize(NULL, 2 * (size_t)maze_cells(maze), sizeof *walls), count = 0;
    for (uint32_t wall = 0; wall < 2 * maze_cells(maze); wall++)
        if (maze_inner_sides(maze, wall / 2) & side_of(wall) &&
            sets_find(sets, wall / 2) != sets_find(sets, cell_beyond(maze, wall)))
            walls[count++] = wall;
    progress_report(carver->progress, "Shuffling", 0, 0);
    random_shuffle(carver->random, walls, count);

    for (uint32_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count) {
            __builtin_prefetch(&sets[walls[i + LOOKAHEAD] / 2]);
            __builtin_prefetch(&sets[cell_beyond(maze, walls[i + LOOKAHEAD])]);
        }
        if (sets_join(sets, walls[i] / 2, cell_beyond(maze, walls[i])))
            carve(carver, walls[i] / 2, side_of(walls[i]));
    }
    free(walls);
}
