/* The table of algorithms. Each turns a solid grid into a spanning tree, and for a given random
 * stream must carve the same one for ever. */
#pragma once

#include "base/problem.h"
#include "maze/carver.h"

typedef struct {
    const char *name;
    const char *code; /* two letters, for the maze ID */
    void (*carve)(Carver *carver);
} Generator;

extern const Generator GENERATORS[];
extern const size_t GENERATOR_COUNT;

/* NULL, with the valid choices, for an unknown name or code. */
const Generator *generator_named(const char *name, Problem *problem);
const Generator *generator_coded(const char *code, Problem *problem);

void carve_backtracker(Carver *carver);
