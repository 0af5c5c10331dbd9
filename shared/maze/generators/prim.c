/* Prim's, by frontier cells: join a random cell that borders the maze to a random neighbour in it.
 */
#include "base/memory.h"
#include "maze/generator.h"

typedef struct {
    Cell *cells;
    uint32_t count;
    uint8_t *ways_in; /* for each cell, its sides that face the maze */
} Frontier;

static void advance(Frontier *frontier, const Maze *maze, Cell joined) {
    for (Sides sides = untouched_sides(maze, joined); sides; sides &= sides - 1) {
        Cell next = maze_neighbour(maze, joined, sides_first(sides));
        if (!frontier->ways_in[next])
            frontier->cells[frontier->count++] = next;
        frontier->ways_in[next] |= (uint8_t)direction_opposite(sides_first(sides));
    }
}

void carve_prim(Carver *carver) {
    const Maze *maze = carver->maze;
    Frontier frontier = {
        .cells = mem_resize(NULL, maze_cells(maze), sizeof(Cell)),
        .ways_in = mem_array(maze_cells(maze), 1),
    };
    advance(&frontier, maze, random_cell(carver->random, maze));
    while (frontier.count > 0) {
        Cell *chosen = &frontier.cells[random_below(carver->random, frontier.count)];
        Cell cell = *chosen;
        *chosen = frontier.cells[--frontier.count];
        carve(carver, cell, random_side(carver->random, frontier.ways_in[cell]));
        advance(&frontier, maze, cell);
    }
    free(frontier.cells);
    free(frontier.ways_in);
}
