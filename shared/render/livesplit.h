/* Splits as a file that the timer LiveSplit opens (.lss). */
#pragma once

#include "game/leaderboard.h"

/* `segments` has the best time for each segment, and as many of them as `best` has. */
void render_livesplit(const BoardOptions *board, uint32_t attempts, const Splits *best,
                      const Splits *segments, Buffer *out);
