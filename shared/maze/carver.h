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

/* While a generator runs, the cells of the outer columns carry a fence in their upper four bits.
 * With the maze's rows of zeroes above and below, that spares every step a division. */
enum { FENCE_SHIFT = 4 };

static inline bool is_untouched(const Maze *maze, Cell cell) {
    return maze_exits(maze, cell) == 0;
}

/* The sides of `cell` whose neighbour has no passage yet. */
static inline Sides untouched_sides(const Maze *maze, Cell cell) {
    const uint8_t *here = maze->walls + cell;
    ptrdiff_t row = maze->width;
    /* The four neighbours side by side. Adding one carries out of only the nibbles that are full,
     * and the multiplication gathers those four carries. */
    uint32_t around =
        here[-row] | (uint32_t)here[row] << 8 | (uint32_t)here[1] << 16 | (uint32_t)here[-1] << 24;
    uint32_t carries = ((around & 0x0F0F0F0F) + 0x01010101) & 0x10101010;
    return (carries >> 4) * 0x10204080 >> 28 & ~((Sides)here[0] >> FENCE_SHIFT);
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
