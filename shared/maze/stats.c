#include "maze/stats.h"

#include <string.h>

#include "base/memory.h"
#include "maze/carver.h"
#include "maze/solve.h"

enum { BLIND_CELL_BUDGET = 4000000, MOST_BLIND_RUNS = 2000, FEWEST_BLIND_RUNS = 3, VISITED = 16 };

static uint32_t corridor_length(const Maze *maze, Cell cell, Direction way) {
    Cell first = cell;
    for (uint32_t steps = 1;; steps++) {
        cell = maze_neighbour(maze, cell, way);
        if (sides_count(maze_exits(maze, cell)) != 2 || cell == first)
            return steps;
        way = (Direction)(maze_exits(maze, cell) & ~(Sides)direction_opposite(way));
    }
}

static void measure_texture(const Maze *maze, MazeStats *stats) {
    uint32_t passage_ends = 0;
    for (Cell cell = 0; cell < maze_cells(maze); cell++) {
        Sides exits = maze_exits(maze, cell);
        unsigned count = sides_count(exits);
        passage_ends += count;
        stats->dead_ends += count == 1;
        stats->junctions += count > 2;
        /* Cell 0 is always a starting point, in case the maze is one ring with no junction. */
        for (exits = count != 2 || cell == 0 ? exits : 0; exits; exits &= exits - 1)
            stats->longest_corridor =
                max_u32(stats->longest_corridor, corridor_length(maze, cell, sides_first(exits)));
    }
    stats->loops = passage_ends / 2 - (maze_cells(maze) - 1);
}

static uint32_t count_decisions(const Maze *maze, const uint32_t *to_exit) {
    uint32_t decisions = 0;
    for (Cell cell = maze->start; cell != maze->exit;
         cell = maze_neighbour(maze, cell, maze_way_nearer(maze, to_exit, cell)))
        decisions += sides_count(maze_exits(maze, cell)) > (cell == maze->start ? 1U : 2U);
    return decisions;
}

uint32_t maze_count_decisions(const Maze *maze) {
    uint32_t *to_exit = maze_distances(maze, maze->exit);
    uint32_t decisions = count_decisions(maze, to_exit);
    free(to_exit);
    return decisions;
}

/* In a tree, each side branch is tried before the right one half the time, and then each of its
 * passages is walked twice. So every passage counts once, but for those beyond the exit. */
static uint64_t blind_steps_in_tree(const Maze *maze, const uint32_t *to_exit) {
    uint32_t *from_start = maze_distances(maze, maze->start);
    uint64_t steps = 0;
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        steps += from_start[cell] != to_exit[maze->start] + to_exit[cell];
    free(from_start);
    return steps;
}

/* `marks` holds, for each visited cell, the way back. */
static uint64_t run_blind(const Maze *maze, uint8_t *marks, Random *random) {
    memset(marks, 0, maze_cells(maze));
    marks[maze->start] = VISITED;
    uint64_t steps = 0;
    for (Cell cell = maze->start; cell != maze->exit; steps++) {
        Sides fresh = maze_exits_unmarked(maze, cell, marks);
        Direction way = fresh ? random_side(random, fresh) : (Direction)(marks[cell] & ALL_SIDES);
        cell = maze_neighbour(maze, cell, way);
        if (fresh)
            marks[cell] = (uint8_t)(VISITED | direction_opposite(way));
    }
    return steps;
}

static void estimate_blind_steps(const Maze *maze, MazeStats *stats, const Progress *progress) {
    uint32_t runs =
        max_u32(FEWEST_BLIND_RUNS, min_u32(MOST_BLIND_RUNS, BLIND_CELL_BUDGET / maze_cells(maze)));
    uint8_t *marks = mem_array(maze_cells(maze), 1);
    Random random;
    random_open(&random, "blind", "stats");
    uint64_t total = 0;
    for (uint32_t run = 0; run < runs; run++) {
        progress_report(progress, "Solving blind", run, runs);
        total += run_blind(maze, marks, &random);
    }
    random_close(&random);
    free(marks);
    stats->blind_runs = runs;
    stats->blind_steps = (total + runs / 2) / runs;
}

MazeStats maze_stats(const Maze *maze, const Progress *progress) {
    MazeStats stats = {.shortest_routes = count_result(1), .routes = count_result(1)};
    progress_report(progress, "Measuring", 0, 0);
    measure_texture(maze, &stats);
    progress_report(progress, "Solving", 0, 0);
    uint32_t *to_exit = maze_distances(maze, maze->exit);
    stats.route_steps = to_exit[maze->start];
    stats.decisions = count_decisions(maze, to_exit);
    if (stats.loops == 0) {
        stats.blind_steps = blind_steps_in_tree(maze, to_exit);
    } else {
        estimate_blind_steps(maze, &stats, progress);
        progress_report(progress, "Counting routes", 0, 0);
        stats.shortest_routes = maze_count_shortest_routes(maze, to_exit);
        stats.routes = stats.shortest_routes.status == COUNT_OVERFLOWED ? stats.shortest_routes
                                                                        : maze_count_routes(maze);
    }
    free(to_exit);
    return stats;
}
