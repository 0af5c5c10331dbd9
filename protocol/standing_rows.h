/* An event's standings and bracket as they are published. All of it lives in the pool, or in the
 * event. */
#pragma once

#include "event/standings.h"
#include "protocol/events.h"

StandingRow standing_row(const Event *event, const Score *score, Pool *pool);

/* One for each of a knockout's stages. */
const MatchInfo *match_rows(const Event *event, Pool *pool);
