/* What a co-op explorer is told at one moment of a game. */
#pragma once

#include "game/game.h"

typedef enum { CUE_LOOK, CUE_REFUSED, CUE_LEVER, CUE_FLARE, CUE_LAST_TURN } Cue;

/* The words of a scene. Pair with narration_free. */
typedef struct {
    const char *event;
    Buffer news, text, now;
} Narration;

Narration narrate(const Game *game, Cue cue);
void narration_free(Narration *narration);
