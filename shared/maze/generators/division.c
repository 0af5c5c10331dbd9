/* Recursive division: cut a chamber in two along any of its grid lines, leave one door, and go on
 * until only corridors are left. */
#include "base/memory.h"
#include "maze/generator.h"

typedef struct {
    Cell corner; /* the top left cell */
    uint32_t width, height;
} Chamber;

static void open_corridor(Carver *carver, Chamber chamber) {
    Cell cell = chamber.corner;
    for (uint32_t steps = chamber.width * chamber.height - 1; steps > 0; steps--)
        cell = carve(carver, cell, chamber.width > 1 ? EAST : SOUTH);
}

/* Leaves the north or west part in `chamber`, and returns the other. */
static Chamber divide(Carver *carver, Chamber *chamber) {
    const Maze *maze = carver->maze;
    Random *random = carver->random;
    Chamber other = *chamber;
    uint32_t line = 1 + random_below(random, other.width - 1 + other.height - 1);
    if (line < other.width) {
        chamber->width = line;
        other.width -= chamber->width;
        other.corner += chamber->width;
        carve(carver, other.corner + maze_cell(maze, 0, random_below(random, other.height)), WEST);
    } else {
        chamber->height = line - (other.width - 1);
        other.height -= chamber->height;
        other.corner += maze_cell(maze, 0, chamber->height);
        carve(carver, other.corner + random_below(random, other.width), NORTH);
    }
    return other;
}

void carve_division(Carver *carver) {
    const Maze *maze = carver->maze;
    /* Each chamber on the stack comes from a smaller parent than the last, which bounds it. */
    Chamber *waiting = mem_array((size_t)maze->width + maze->height, sizeof *waiting);
    size_t count = 0;
    waiting[count++] = (Chamber){0, maze->width, maze->height};
    while (count > 0) {
        Chamber chamber = waiting[--count];
        while (chamber.width > 1 && chamber.height > 1)
            waiting[count++] = divide(carver, &chamber);
        open_corridor(carver, chamber);
    }
    free(waiting);
}
