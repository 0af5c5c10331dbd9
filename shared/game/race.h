/* The race mode: everyone runs the same maze, and the lowest time wins. See Mode. */
#pragma once

#include "game/game.h"

Verdict race_step(Game *game, uint32_t racer, Step step, uint32_t elapsed_ms);
Sight race_sight(const Game *game, bool is_racer);
uint32_t race_place(const Game *game, uint32_t racer);
