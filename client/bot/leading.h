/* What the navigator bots of both quests share. */
#pragma once

#include "client/core/coop_game.h"

/* A person can keep fewer turns in mind than a bot. A bot that is silent has missed something. */
enum { LEG_FOR_PERSON = 5, LEG_FOR_BOT = 12, BOT_SILENCE_MS = 5000 };

static inline bool guides_a_bot(const CoopGame *coop) {
    return coop_game_badge(coop, EXPLORER)->bot;
}

/* Adds the cells that one turn could lead to, to those that the explorer could be in. */
void spread_possible(uint8_t *possible, const Maze *maze);
