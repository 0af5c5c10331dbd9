/* The table of algorithms. Each turns a solid grid into a spanning tree, and for a given random
 * stream must carve the same one for ever. */
#pragma once

#include "base/problem.h"
#include "maze/carver.h"

typedef void CarveFunction(Carver *carver);

typedef struct {
    const char *name;
    const char *code; /* two letters, for the maze ID */
    CarveFunction *carve;
} Generator;

extern const Generator GENERATORS[];
extern const size_t GENERATOR_COUNT;

/* These return NULL for an unknown name or code, with a problem that lists the choices. */
const Generator *generator_named(const char *name, Problem *problem);
const Generator *generator_coded(const char *code, Problem *problem);

/* `maze` must be solid. */
void carve_maze(CarveFunction *algorithm, Maze *maze, Random *random, const Progress *progress);

CarveFunction carve_backtracker, carve_prim, carve_wilson, carve_kruskal, carve_hunt_and_kill,
    carve_growing_tree, carve_eller, carve_division, carve_sidewinder, carve_binary_tree,
    carve_mixed;
