#include "maze/maze.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"

void maze_init(Maze *maze, uint32_t width, uint32_t height) {
    assert(width > 0 && height > 0);
    uint8_t *padded = mem_array((size_t)height + 2, width);
    *maze = (Maze){
        .width = width,
        .height = height,
        .exit = width * height - 1,
        .walls = padded + width,
        .offsets = {[NORTH] = -(int32_t)width, [SOUTH] = (int32_t)width, [EAST] = 1, [WEST] = -1},
    };
    memset(maze->walls, ALL_SIDES, maze_cells(maze));
}

void maze_free(Maze *maze) {
    if (maze->walls)
        free(maze->walls - maze->width);
    *maze = (Maze){0};
}

void maze_learn(Maze *maze, Cell cell, uint8_t walls) {
    Sides border = ALL_SIDES & ~maze_inner_sides(maze, cell);
    maze->walls[cell] = walls > ALL_SIDES ? WALLS_UNSEEN : (uint8_t)(walls | border);
}

const char *direction_name(Direction direction) {
    static const char *const NAMES[] = {"north", "south", "east", "west"};
    return direction_is_valid(direction) ? NAMES[direction_index(direction)] : "nowhere";
}
