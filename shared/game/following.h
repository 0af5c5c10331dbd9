/* Finds out whether a person could have won their time by following a bot. */
#pragma once

#include "game/journal.h"

/* Whether a person finished after spending half the route or more behind a bot that took no wrong
 * step. The game is a race that is over, and `is_bot` has an entry for each racer. */
bool game_has_follower(const Game *game, const Journal *journal, const bool *is_bot);
