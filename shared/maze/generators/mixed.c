/* Mixed: grow ragged regions, give each the pattern of another algorithm, and join them up.
 *
 * A region takes its passages from a maze carved over its bounding box, so any algorithm fits any
 * shape. That leaves it in pieces at the edges, which the final joining mends. */
#include "base/memory.h"
#include "maze/generator.h"
#include "maze/sets.h"

enum { SMALLEST_SPACING = 5, LARGEST_SPACING = 20, REGIONS_ACROSS = 4 };

/* Every mixed maze depends on this list, so it is apart from the generator table, which grows. */
static CarveFunction *const PATTERNS[] = {
    carve_backtracker,  carve_prim,  carve_wilson,   carve_kruskal,    carve_hunt_and_kill,
    carve_growing_tree, carve_eller, carve_division, carve_sidewinder, carve_binary_tree,
};

typedef struct {
    uint32_t left, top, right, bottom; /* inclusive */
} Box;

typedef struct {
    uint32_t *owners; /* for each cell, its region's number from 1 */
    Box *boxes;       /* from index 1 */
    uint32_t count;
    Cell *growing;
    uint32_t growing_count;
} Regions;

static uint32_t spacing_for(const Maze *maze) {
    uint32_t spacing = SMALLEST_SPACING;
    while (spacing < LARGEST_SPACING &&
           spacing * spacing * REGIONS_ACROSS * REGIONS_ACROSS < maze_cells(maze))
        spacing++;
    return spacing;
}

static void claim(Regions *regions, const Maze *maze, Cell cell, uint32_t region) {
    uint32_t x = maze_x(maze, cell), y = maze_y(maze, cell);
    Box *box = &regions->boxes[region];
    *box = (Box){min_u32(box->left, x), min_u32(box->top, y), max_u32(box->right, x),
                 max_u32(box->bottom, y)};
    regions->owners[cell] = region;
    regions->growing[regions->growing_count++] = cell;
}

/* A random place in part `index` of a length that is cut into `parts`. */
static uint32_t somewhere_in(Random *random, uint32_t index, uint32_t parts, uint32_t length) {
    uint32_t first = index * length / parts;
    return first + random_below(random, (index + 1) * length / parts - first);
}

/* One seed in each square of a coarse grid keeps the regions, and so their boxes, small. */
static Regions sow(Carver *carver) {
    const Maze *maze = carver->maze;
    uint32_t spacing = spacing_for(maze);
    uint32_t across = (maze->width + spacing - 1) / spacing;
    uint32_t down = (maze->height + spacing - 1) / spacing;
    Regions regions = {
        .owners = mem_array(maze_cells(maze), sizeof(uint32_t)),
        .boxes = mem_array((size_t)across * down + 1, sizeof(Box)),
        .growing = mem_resize(NULL, maze_cells(maze), sizeof(Cell)),
    };
    while (regions.count < across * down) {
        uint32_t x = somewhere_in(carver->random, regions.count % across, across, maze->width);
        uint32_t y = somewhere_in(carver->random, regions.count / across, down, maze->height);
        regions.boxes[++regions.count] = (Box){x, y, x, y};
        claim(&regions, maze, maze_cell(maze, x, y), regions.count);
    }
    return regions;
}

/* Regions grow in waves, in each of which about half of the growing cells spread. That frays the
 * borders, and still visits memory nearly in order. */
static void grow(Carver *carver, Regions *regions) {
    const Maze *maze = carver->maze;
    Cell *wave = mem_resize(NULL, maze_cells(maze), sizeof *wave);
    for (uint32_t spread = 0; regions->growing_count > 0;) {
        progress_report(carver->progress, "Growing regions", spread, maze_cells(maze));
        Cell *spare = wave;
        uint32_t count = regions->growing_count;
        wave = regions->growing;
        regions->growing = spare;
        regions->growing_count = 0;
        for (const Cell *cell = wave; cell < wave + count; cell++) {
            if (random_coin(carver->random)) {
                regions->growing[regions->growing_count++] = *cell;
                continue;
            }
            spread++;
            for (Sides sides = maze_inner_sides(maze, *cell); sides; sides &= sides - 1) {
                Cell next = maze_neighbour(maze, *cell, sides_first(sides));
                if (!regions->owners[next])
                    claim(regions, maze, next, regions->owners[*cell]);
            }
        }
    }
    free(wave);
}

static void fill(Carver *carver, const Regions *regions, uint32_t region, CarveFunction *algorithm,
                 Sets *sets) {
    const Maze *maze = carver->maze;
    Box box = regions->boxes[region];
    Maze pattern;
    maze_init(&pattern, box.right - box.left + 1, box.bottom - box.top + 1);
    carve_maze(algorithm, &pattern, carver->random, NULL);

    for (uint32_t y = 0; y < pattern.height; y++) {
        for (uint32_t x = 0; x < pattern.width; x++) {
            Cell cell = maze_cell(maze, box.left + x, box.top + y);
            if (regions->owners[cell] != region)
                continue;
            Sides open = maze_exits(&pattern, maze_cell(&pattern, x, y)) & (SOUTH | EAST);
            for (; open; open &= open - 1)
                if (regions->owners[maze_neighbour(maze, cell, sides_first(open))] == region)
                    sets_join(sets, cell, carve(carver, cell, sides_first(open)));
        }
    }
    maze_free(&pattern);
}

void carve_mixed(Carver *carver) {
    Regions regions = sow(carver);
    grow(carver, &regions);
    free(regions.growing);

    /* Patterns are dealt like cards, so a small maze has as many patterns as regions. */
    uint32_t deck[COUNT_OF(PATTERNS)];
    for (uint32_t i = 0; i < COUNT_OF(deck); i++)
        deck[i] = i;
    Sets *sets = sets_new(maze_cells(carver->maze));
    for (uint32_t dealt = 0; dealt < regions.count; dealt++) {
        if (dealt % COUNT_OF(deck) == 0)
            random_shuffle(carver->random, deck, COUNT_OF(deck));
        fill(carver, &regions, dealt + 1, PATTERNS[deck[dealt % COUNT_OF(deck)]], sets);
    }
    free(regions.owners);
    free(regions.boxes);

    carve_between_sets(carver, sets);
    free(sets);
}
