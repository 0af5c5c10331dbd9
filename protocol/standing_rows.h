/* An event's standings as they are published. A row lives in the pool, or in the event. */
#pragma once

#include "event/standings.h"
#include "protocol/bodies.h"

StandingRow standing_row(const Event *event, const Score *score, Pool *pool);
