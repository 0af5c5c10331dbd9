/* An event's standings and bracket as they are published. All of it lives in the pool, or in the
 * event. */
#pragma once

#include "event/standings.h"
#include "protocol/bodies.h"

StandingRow standing_row(const Event *event, const Score *score, Pool *pool);

/* Returns a row for each stage, in an event whose stages are matches. */
const MatchInfo *match_rows(const Event *event, Pool *pool);
