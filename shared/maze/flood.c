#include "maze/flood.h"

#include <assert.h>

#include "base/memory.h"

void flood_init(Flood *flood, const Maze *maze) {
    *flood = (Flood){
        .cells = mem_resize(NULL, maze_cells(maze), sizeof(Cell)),
        .marks = mem_array(maze_cells(maze), 1),
    };
}

void flood_free(Flood *flood) {
    free(flood->cells);
    free(flood->marks);
    *flood = (Flood){0};
}

static void reach(Flood *flood, Cell cell, uint32_t distance) {
    flood->marks[cell] = (uint8_t)(distance + 1);
    flood->cells[flood->count++] = cell;
}

void flood_run(Flood *flood, const Maze *maze, Cell origin, uint32_t radius,
               const uint8_t *barred) {
    assert(radius <= FLOOD_MAX_RADIUS);
    while (flood->count > 0)
        flood->marks[flood->cells[--flood->count]] = 0;

    reach(flood, origin, 0);
    for (uint32_t i = 0; i < flood->count; i++) {
        Cell cell = flood->cells[i];
        uint32_t distance = flood_distance(flood, cell);
        if (distance == radius)
            break;
        for (Sides exits = maze_exits(maze, cell); exits; exits &= exits - 1) {
            Cell next = maze_neighbour(maze, cell, sides_first(exits));
            if (!flood_reached(flood, next) && !(barred && barred[next]))
                reach(flood, next, distance + 1);
        }
    }
}
