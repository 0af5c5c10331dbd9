/* Eller's: one row at a time, remembering only which of its cells are already joined. */

#include "base/memory.h"
#include "maze/generator.h"
#include "maze/sets.h"

#define NO_COLUMN UINT32_MAX

/* What the descent knows of one of the row's sets, kept at its root's column. */
typedef struct {
    uint32_t seen;
    uint32_t fallback;   /* a random one of its columns */
    uint32_t first_down; /* the first by which it goes on, or NO_COLUMN */
} Descent;

typedef struct {
    Carver *carver;
    uint32_t y;
    Sets *sets, *sets_below;
    Descent *descents;
} Row;

static void join_across(Row *row, bool is_last) {
    const Maze *maze = row->carver->maze;
    for (uint32_t x = 0; x + 1 < maze->width; x++)
        if ((is_last || random_coin(row->carver->random)) && sets_join(row->sets, x, x + 1))
            carve(row->carver, maze_cell(maze, x, row->y), EAST);
}

static void go_down(Row *row, Descent *descent, uint32_t x) {
    carve(row->carver, maze_cell(row->carver->maze, x, row->y), SOUTH);
    if (descent->first_down == NO_COLUMN)
        descent->first_down = x;
    sets_join(row->sets_below, descent->first_down, x);
}

/* Every set goes down at least once, or it would be cut off. */
static void descend(Row *row) {
    uint32_t width = row->carver->maze->width;
    Random *random = row->carver->random;
    sets_reset(row->sets_below, width);
    for (uint32_t x = 0; x < width; x++)
        row->descents[x] = (Descent){.first_down = NO_COLUMN};

    for (uint32_t x = 0; x < width; x++) {
        Descent *descent = &row->descents[sets_find(row->sets, x)];
        if (random_coin(random))
            go_down(row, descent, x);
        else if (descent->first_down == NO_COLUMN && random_below(random, ++descent->seen) == 0)
            descent->fallback = x;
    }
    for (Descent *descent = row->descents; descent < row->descents + width; descent++)
        if (descent->seen > 0 && descent->first_down == NO_COLUMN)
            go_down(row, descent, descent->fallback);

    Sets *spare = row->sets;
    row->sets = row->sets_below;
    row->sets_below = spare;
}

void carve_eller(Carver *carver) {
    uint32_t width = carver->maze->width;
    Row row = {carver, 0, sets_new(width), sets_new(width), mem_array(width, sizeof(Descent))};
    for (; row.y + 1 < carver->maze->height; row.y++) {
        join_across(&row, false);
        descend(&row);
    }
    join_across(&row, true);
    free(row.sets);
    free(row.sets_below);
    free(row.descents);
}
