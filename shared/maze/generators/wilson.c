/* Wilson's: loop-erased random walks, which make every possible maze equally likely.
 *
 * It grows the walls and not the passages. The walls of a perfect maze are a tree over the grid's
 * corner points, rooted in the border, and each such tree is exactly one maze. A walk over cells
 * takes quadratic time to find the tree in a long thin grid; a walk over points is never far from
 * the border. */
#include <string.h>

#include "base/memory.h"
#include "maze/generator.h"

/* A point holds the direction in which its wall runs toward the border. */
enum { ATTACHED = 16 };

typedef struct {
    uint8_t *at;
    ptrdiff_t offsets[WEST + 1];
} Points;

/* Each point remembers only how the walk last left it, which erases the loops. */
static void attach(const Points *points, uint8_t *first, Random *random) {
    unsigned draws = 1; /* two bits a step, below a marker bit */
    for (uint8_t *point = first; !(*point & ATTACHED); draws >>= 2) {
        if (draws == 1)
            draws = 0x100U | random_byte(random);
        unsigned way = 1U << (draws & 3);
        *point = (uint8_t)way;
        point += points->offsets[way];
    }
    for (uint8_t *point = first; !(*point & ATTACHED); point += points->offsets[*point & ALL_SIDES])
        *point |= ATTACHED;
}

void carve_wilson(Carver *carver) {
    const Maze *maze = carver->maze;
    ptrdiff_t row = (ptrdiff_t)maze->width + 1;
    Points points = {
        .at = mem_array((size_t)maze->height + 1, (size_t)row),
        .offsets = {[NORTH] = -row, [SOUTH] = row, [EAST] = 1, [WEST] = -1},
    };
    memset(points.at, ATTACHED, (size_t)row);
    memset(points.at + maze->height * row, ATTACHED, (size_t)row);
    for (uint32_t y = 1; y < maze->height; y++)
        points.at[y * row] = points.at[y * row + maze->width] = ATTACHED;

    for (uint32_t y = 1; y < maze->height; y++) {
        progress_report(carver->progress, "Walking", y, maze->height);
        for (uint32_t x = 1; x < maze->width; x++)
            attach(&points, points.at + y * row + x, carver->random);
    }

    for (uint32_t y = 0; y < maze->height; y++) {
        for (uint32_t x = 0; x < maze->width; x++) {
            const uint8_t *corner = points.at + (y + 1) * row + x + 1; /* the bottom right one */
            if (x + 1 < maze->width && !(*corner & NORTH) && !(corner[-row] & SOUTH))
                carve(carver, maze_cell(maze, x, y), EAST);
            if (y + 1 < maze->height && !(*corner & WEST) && !(corner[-1] & EAST))
                carve(carver, maze_cell(maze, x, y), SOUTH);
        }
    }
    free(points.at);
}
