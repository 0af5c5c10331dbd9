#include "maze/junctions.h"

#include "base/memory.h"

static bool is_end(const Maze *maze, Cell cell) {
    return cell == maze->start || cell == maze->exit;
}

/* For each cell, its exits that do not lead into a dead end. */
static uint8_t *through_ways(const Maze *maze) {
    uint8_t *ways = mem_array(maze_cells(maze), 1);
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        ways[cell] = (uint8_t)maze_exits(maze, cell);
    for (Cell first = 0; first < maze_cells(maze); first++) {
        for (Cell cell = first; sides_count(ways[cell]) == 1 && !is_end(maze, cell);) {
            Direction way = (Direction)ways[cell];
            ways[cell] = 0;
            cell = maze_neighbour(maze, cell, way);
            ways[cell] &= (uint8_t)~direction_opposite(way);
        }
    }
    return ways;
}

static Cell corridor_end(const Maze *maze, const uint8_t *ways, Cell cell, Direction way) {
    for (;;) {
        cell = maze_neighbour(maze, cell, way);
        if (sides_count(ways[cell]) != 2 || is_end(maze, cell))
            return cell;
        way = (Direction)(ways[cell] & ~(Sides)direction_opposite(way));
    }
}

/* After the two ends, the junctions are in the order of their cells. */
static uint32_t junction_at(const Junction *junctions, uint32_t count, Cell cell) {
    for (uint32_t end = START_JUNCTION; end <= EXIT_JUNCTION; end++)
        if (junctions[end].cell == cell)
            return end;
    uint32_t low = EXIT_JUNCTION + 1;
    for (uint32_t high = count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (junctions[middle].cell < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void link_up(const Maze *maze, const uint8_t *ways, Junction *junctions, uint32_t count) {
    for (Junction *junction = junctions; junction < junctions + count; junction++) {
        for (Sides sides = ways[junction->cell]; sides; sides &= sides - 1) {
            Cell end = corridor_end(maze, ways, junction->cell, sides_first(sides));
            if (end != junction->cell) /* No route can use a corridor that comes back. */
                junction->links[junction->link_count++] = junction_at(junctions, count, end);
        }
    }
}

Junction *maze_junctions(const Maze *maze, uint32_t limit, uint32_t *count) {
    uint8_t *ways = through_ways(maze);
    Junction *junctions =
        mem_array((size_t)min_u32(limit, maze_cells(maze)) + 1, sizeof *junctions);
    junctions[START_JUNCTION].cell = maze->start;
    junctions[EXIT_JUNCTION].cell = maze->exit;
    *count = 2;
    for (Cell cell = 0; cell < maze_cells(maze) && *count <= limit; cell++)
        if (sides_count(ways[cell]) > 2 && !is_end(maze, cell))
            junctions[(*count)++].cell = cell;

    if (*count <= limit) {
        link_up(maze, ways, junctions, *count);
    } else {
        free(junctions);
        junctions = NULL;
    }
    free(ways);
    return junctions;
}
