#include "maze/loops.h"

#include "base/memory.h"
#include "maze/carver.h"

static bool is_dead_end(const Maze *maze, Cell cell) {
    return sides_count(maze_exits(maze, cell)) == 1;
}

static Sides sides_facing_dead_ends(const Maze *maze, Cell cell, Sides sides) {
    Sides facing = 0;
    for (; sides; sides &= sides - 1)
        if (is_dead_end(maze, maze_neighbour(maze, cell, sides_first(sides))))
            facing |= sides_first(sides);
    return facing;
}

void maze_open_loops(Maze *maze, uint32_t percent, Random *random) {
    Cell *dead_ends = mem_resize(NULL, maze_cells(maze), sizeof *dead_ends);
    uint32_t count = 0;
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        if (is_dead_end(maze, cell))
            dead_ends[count++] = cell;
    random_shuffle(random, dead_ends, count);

    uint32_t wanted = (uint32_t)(((uint64_t)count * percent + 50) / 100);
    for (uint32_t i = 0, opened = 0; i < count && opened < wanted; i++) {
        Cell cell = dead_ends[i];
        Sides walls = maze->walls[cell] & maze_inner_sides(maze, cell);
        if (!is_dead_end(maze, cell) || !walls)
            continue;
        /* Opening a wall between two dead ends removes both, which overshoots if only one is
         * due. */
        Sides doubles = sides_facing_dead_ends(maze, cell, walls);
        if (opened + 1 == wanted && walls != doubles)
            walls &= ~doubles;
        Direction side = random_side(random, walls);
        maze_open(maze, cell, side);
        opened += side & doubles ? 2 : 1;
    }
    free(dead_ends);
}
