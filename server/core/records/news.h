/* Tells the public of a new record. */
#pragma once

#include "server/core/runtime/runtime.h"

/* Call with each game that was saved. */
void news_tell_records(const Runtime *runtime, const SavedGame *game);
