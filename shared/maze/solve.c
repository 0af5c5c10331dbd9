#include "maze/solve.h"

#include <string.h>

#include "base/memory.h"

uint32_t *maze_distances(const Maze *maze, Cell origin) {
    uint32_t *distances = mem_resize(NULL, maze_cells(maze), sizeof *distances);
    Cell *queue = mem_resize(NULL, maze_cells(maze), sizeof *queue);
    memset(distances, 0xFF, maze_cells(maze) * sizeof *distances);

    distances[origin] = 0;
    queue[0] = origin;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        Cell cell = queue[head];
        for (Sides exits = maze_exits(maze, cell); exits; exits &= exits - 1) {
            Cell next = maze_neighbour(maze, cell, sides_first(exits));
            if (distances[next] == UNREACHABLE) {
                distances[next] = distances[cell] + 1;
                queue[tail++] = next;
            }
        }
    }
    free(queue);
    return distances;
}

Direction maze_way_nearer(const Maze *maze, const uint32_t *distances, Cell cell) {
    for (Sides exits = maze_exits(maze, cell); exits; exits &= exits - 1)
        if (distances[maze_neighbour(maze, cell, sides_first(exits))] < distances[cell])
            return sides_first(exits);
    return NOWHERE;
}

Cell maze_farthest(const Maze *maze, const uint32_t *distances) {
    Cell farthest = NO_CELL;
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        if (distances[cell] != UNREACHABLE &&
            (farthest == NO_CELL || distances[cell] > distances[farthest]))
            farthest = cell;
    return farthest;
}

uint32_t maze_route_steps(const Maze *maze) {
    uint32_t *distances = maze_distances(maze, maze->exit);
    uint32_t steps = distances[maze->start];
    free(distances);
    return steps;
}

uint8_t *maze_route(const Maze *maze) {
    uint32_t *distances = maze_distances(maze, maze->exit);
    uint8_t *route = mem_array(maze_cells(maze), 1);
    for (Cell cell = maze->start;;) {
        Direction way = maze_way_nearer(maze, distances, cell);
        if (way == NOWHERE)
            break;
        cell = maze_trace_step(maze, route, cell, way);
    }
    free(distances);
    return route;
}

Cell maze_trace_step(const Maze *maze, uint8_t *path, Cell cell, Direction direction) {
    Cell beyond = maze_neighbour(maze, cell, direction);
    path[cell] |= (uint8_t)direction;
    path[beyond] |= (uint8_t)direction_opposite(direction);
    return beyond;
}
