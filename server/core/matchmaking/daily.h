/* The daily maze: everyone gets the same one, plays it alone, and it stays secret until midnight.
 */
#pragma once

#include "server/core/room/policy.h"

extern const RoomPolicy DAILY_POLICY;

extern const Refusal SECRET_MAZE_REFUSAL;
