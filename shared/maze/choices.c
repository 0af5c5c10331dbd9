#include "maze/choices.h"

#include "base/memory.h"
#include "maze/solve.h"

enum { OWN_STRETCH_STEPS = 15 };

/* Along such a stretch, each step nearer the exit is also a step farther from the start. A dead end
 * has none, and a small detour has only a short one. */
static bool begins_a_stretch(const Maze *maze, const uint32_t *from_start, const uint32_t *to_exit,
                             Cell cell) {
    uint32_t before = from_start[cell];
    for (int step = 0; step < OWN_STRETCH_STEPS && cell != maze->exit; step++)
        cell = maze_neighbour(maze, cell, maze_way_nearer(maze, to_exit, cell));
    return from_start[cell] == before + OWN_STRETCH_STEPS;
}

uint32_t maze_count_choices(const Maze *maze) {
    uint32_t *from_start = maze_distances(maze, maze->start);
    uint32_t *to_exit = maze_distances(maze, maze->exit);
    uint32_t shortest = to_exit[maze->start], longest = shortest * 3 / 2, count = 0;
    assert(shortest >= 10);
    bool *has_length = mem_array(longest + 1, sizeof(bool));
    for (Cell cell = 0; cell < maze_cells(maze); cell++) {
        uint32_t length = from_start[cell] + to_exit[cell];
        if (length <= longest && begins_a_stretch(maze, from_start, to_exit, cell))
            has_length[length] = true;
    }
    for (uint32_t length = shortest; length <= longest;) {
        count += has_length[length];
        length += has_length[length] ? shortest / 10 : 1;
    }
    free(from_start);
    free(to_exit);
    free(has_length);
    return count;
}
