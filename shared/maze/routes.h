/* Counting the routes from a maze's start to its exit. */
#pragma once

#include "maze/maze.h"

typedef enum { COUNT_EXACT, COUNT_OVERFLOWED, COUNT_TOO_HARD } CountStatus;

/* The largest count that is given, which any JSON reader with 64-bit integers can hold. */
#define LARGEST_COUNT ((uint64_t)INT64_MAX)

typedef struct {
    CountStatus status;
    uint64_t value; /* when exact */
} RouteCount;

/* A sum that is too large stays at LARGEST_COUNT + 1. */
static inline uint64_t count_add(uint64_t a, uint64_t b) {
    return a > LARGEST_COUNT || a + b > LARGEST_COUNT ? LARGEST_COUNT + 1 : a + b;
}

static inline RouteCount count_result(uint64_t sum) {
    return sum > LARGEST_COUNT ? (RouteCount){COUNT_OVERFLOWED} : (RouteCount){COUNT_EXACT, sum};
}

/* `to_exit` is maze_distances from the exit. */
RouteCount maze_count_shortest_routes(const Maze *maze, const uint32_t *to_exit);

/* The effort after which counting all routes gives up. Steps do not depend on the machine. */
enum {
    ROUTES_MAX_JUNCTIONS = 100000, /* that are left once dead ends are cut away */
    ROUTES_MAX_FRONTIER = 32,
    ROUTES_MAX_STEPS = 4000000,
};

/* Counts all the routes that visit no cell twice. */
RouteCount maze_count_routes(const Maze *maze);
