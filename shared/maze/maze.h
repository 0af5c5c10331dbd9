/* The grid: cells, the walls between them, a start and an exit. */
#pragma once

#include <assert.h>

#include "base/common.h"

/* A direction is also the bit of the wall on that side. A set of them is a `Sides`. */
typedef enum { NOWHERE = 0, NORTH = 1, SOUTH = 2, EAST = 4, WEST = 8 } Direction;
typedef unsigned Sides;

enum {
    ALL_SIDES = NORTH | SOUTH | EAST | WEST,
    /* The wall byte of a cell in fog. It reads as solid, so nothing walks or plans through it. */
    WALLS_UNSEEN = 16 | ALL_SIDES,
};

/* "north" and so on; "nowhere" for anything but a direction. */
const char *direction_name(Direction direction);

/* y * width + x, with y = 0 at the top. */
typedef uint32_t Cell;
#define NO_CELL UINT32_MAX

typedef struct {
    uint32_t width;
    uint32_t height;
    Cell start;
    Cell exit;
    uint8_t *walls; /* one byte for each cell */
    int32_t offsets[WEST + 1];
} Maze;

/* Makes a maze with every wall, and its ends in opposite corners. Pair with maze_free. A row of
 * zeroes lies before and after `walls`, so any cell's neighbours can be read. */
void maze_init(Maze *maze, uint32_t width, uint32_t height);

/* Also takes a zeroed maze. */
void maze_free(Maze *maze);

/* Stores a wall byte from outside the program, keeping the border closed whatever it says. */
void maze_learn(Maze *maze, Cell cell, uint8_t walls);

static inline bool direction_is_valid(uint32_t value) {
    return value == NORTH || value == SOUTH || value == EAST || value == WEST;
}

static inline Direction direction_opposite(Direction direction) {
    return (Direction)((direction & (NORTH | EAST)) << 1 | (direction & (SOUTH | WEST)) >> 1);
}

/* 0 to 3, for north, south, east and west. */
static inline int direction_index(Direction direction) {
    return __builtin_ctz(direction);
}

/* With `sides &= sides - 1`, this walks a set in the order N, S, E, W. */
static inline Direction sides_first(Sides sides) {
    return (Direction)(sides & (0U - sides));
}

static inline unsigned sides_count(Sides sides) {
    return (sides & 1) + (sides >> 1 & 1) + (sides >> 2 & 1) + (sides >> 3 & 1);
}

static inline uint32_t maze_cells(const Maze *maze) {
    uint32_t cells = maze->width * maze->height;
    assert(maze->width > 0 && cells > 0);
    return cells;
}

static inline Cell maze_cell(const Maze *maze, uint32_t x, uint32_t y) {
    return y * maze->width + x;
}

static inline uint32_t maze_x(const Maze *maze, Cell cell) {
    assert(maze->width > 0);
    return cell % maze->width;
}

static inline uint32_t maze_y(const Maze *maze, Cell cell) {
    return cell / maze->width;
}

/* The sides on which there is another cell. */
static inline Sides maze_inner_sides(const Maze *maze, Cell cell) {
    uint32_t x = maze_x(maze, cell), y = maze_y(maze, cell);
    return (y > 0 ? NORTH : 0U) | (y + 1 < maze->height ? SOUTH : 0U) |
           (x + 1 < maze->width ? EAST : 0U) | (x > 0 ? WEST : 0U);
}

static inline Sides maze_exits(const Maze *maze, Cell cell) {
    return ~(Sides)maze->walls[cell] & ALL_SIDES;
}

static inline bool maze_is_seen(const Maze *maze, Cell cell) {
    return maze->walls[cell] != WALLS_UNSEEN;
}

/* `direction` must be one of the cell's inner sides. */
static inline Cell maze_neighbour(const Maze *maze, Cell cell, Direction direction) {
    return cell + (Cell)maze->offsets[direction];
}

/* The exits that lead to a cell whose byte in `marks` is zero. */
static inline Sides maze_exits_unmarked(const Maze *maze, Cell cell, const uint8_t *marks) {
    Sides unmarked = 0;
    for (Sides exits = maze_exits(maze, cell); exits; exits &= exits - 1)
        if (!marks[maze_neighbour(maze, cell, sides_first(exits))])
            unmarked |= sides_first(exits);
    return unmarked;
}

/* Steps between two cells if there were no walls. */
static inline uint32_t maze_manhattan(const Maze *maze, Cell a, Cell b) {
    return gap_u32(maze_x(maze, a), maze_x(maze, b)) + gap_u32(maze_y(maze, a), maze_y(maze, b));
}

/* The only way a passage is made, so its two sides always agree. Returns the cell beyond. */
static inline Cell maze_open(Maze *maze, Cell cell, Direction direction) {
    Cell beyond = maze_neighbour(maze, cell, direction);
    uint8_t *walls = maze->walls;
    walls[cell] &= (uint8_t)~direction;
    walls[beyond] &= (uint8_t)~direction_opposite(direction);
    return beyond;
}
