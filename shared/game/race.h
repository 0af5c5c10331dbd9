/* The race mode, in which everyone runs the same maze and the lowest time wins; and the solo mode,
 * which is a race of one with splits. See Mode. */
#pragma once

#include "game/game.h"

Verdict race_apply(Game *game, const Input *input);
Verdict solo_apply(Game *game, const Input *input);
Sight race_sight(const Game *game, uint32_t racer);
