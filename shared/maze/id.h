/* The maze ID: a spec as one word that survives a shell, a URL and a chat message.
 *
 *     m1-bt-30x20p25f-hello-d4
 *     version, algorithm, size with loops and ends, seed, check */
#pragma once

#include "maze/spec.h"

enum { MAZE_ID_MAX_LENGTH = 63 };

typedef struct {
    char text[MAZE_ID_MAX_LENGTH + 1];
} MazeId;

MazeId maze_id_of(const MazeSpec *spec);

/* Forgives surrounding spaces, and letter case outside the seed. */
bool maze_id_parse(const char *text, MazeSpec *spec, Problem *problem);
