/* What every generator works with: a solid maze, a random stream, and a count for progress. */
#pragma once

#include "base/progress.h"
#include "base/random.h"
#include "maze/maze.h"

typedef struct {
    Maze *maze;
    Random *random;
    const Progress *progress;
    uint32_t opened;
} Carver;

/* Opens a passage, and returns the cell beyond. */
static inline Cell carve(Carver *carver, Cell cell, Direction direction) {
    if (++carver->opened % 0x10000 == 0)
        progress_report(carver->progress, "Carving", carver->opened, maze_cells(carver->maze));
    return maze_open(carver->maze, cell, direction);
}

/* The sides of `cell` whose neighbour has no passage yet. */
static inline Sides untouched_sides(const Maze *maze, Cell cell) {
    const uint8_t *here = maze->walls + cell;
    ptrdiff_t row = maze->width;
    Sides solid = (Sides)(here[-row] == ALL_SIDES) * NORTH |
                  (Sides)(here[row] == ALL_SIDES) * SOUTH | (Sides)(here[1] == ALL_SIDES) * EAST |
                  (Sides)(here[-1] == ALL_SIDES) * WEST;
    return solid & maze_inner_sides(maze, cell);
}

extern const uint8_t SIDE_BY_TWELFTHS[ALL_SIDES + 1][12];

/* One of `sides`, which must not be empty, without bias. Twelve divides among one to four choices,
 * so the draw needs no branch on how many there are. */
static inline Direction random_side(Random *random, Sides sides) {
    uint8_t byte;
    do
        byte = random_byte(random);
    while (byte >= 252);
    return (Direction)SIDE_BY_TWELFTHS[sides][byte % 12];
}

static inline Cell random_cell(Random *random, const Maze *maze) {
    return random_below(random, maze_cells(maze));
}
