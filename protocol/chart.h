/* A game's maze and quest as they are published. */
#pragma once

#include "base/pool.h"
#include "protocol/messages.h"

/* The chart points into the pool and the game. It has the trail once the game is over. */
Chart chart_of(const Game *game, Pool *pool);

/* The same for the navigator in the ruins, without what only the explorer can find out. */
Chart chart_of_old_map(const Game *game, Pool *pool);
