/* Everything that makes one maze, and building it. Equal specs give equal mazes for ever. */
#pragma once

#include "maze/generator.h"

enum { MAZE_MAX_SIDE = 8192, SEED_MAX_LENGTH = 32 };

typedef enum { ENDS_CORNERS, ENDS_RANDOM, ENDS_FARTHEST, ENDS_COUNT } Ends;
extern const char *const ENDS_NAMES[ENDS_COUNT];

typedef struct {
    const Generator *generator;
    uint32_t width;
    uint32_t height;
    uint32_t loops; /* the percentage of dead ends to open */
    Ends ends;
    char seed[SEED_MAX_LENGTH + 1]; /* always plain; empty until one is set */
} MazeSpec;

/* A plain seed is short and has only ASCII letters, digits, '-' and '_'. */
bool seed_is_plain(const char *text);

/* Takes any text: what is not plain is reduced to a token that is. */
void maze_spec_set_seed(MazeSpec *spec, const char *text);

/* The spec must be valid and have a seed. Pair with maze_free. */
void maze_build(const MazeSpec *spec, Maze *maze, const Progress *progress);
