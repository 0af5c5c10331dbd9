/* The race mode: everyone runs the same maze, and the lowest time wins. See Mode. */
#pragma once

#include "game/game.h"

Verdict race_apply(Game *game, const Input *input);
Sight race_sight(const Game *game, uint32_t racer);
