/* A saved game's summary, which its playback also begins with. */
#pragma once

#include <jansson.h>

#include "protocol/replay.h"

/* The caller owns the object. */
json_t *run_summary(const Replay *replay);
