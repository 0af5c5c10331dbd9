/* Where our own racer lost time in a race, by the analysis that time trials and replays use. */
#pragma once

#include "client/core/race.h"

/* The review points into `worst`. Returns false unless we finished, know the whole maze, and still
 * have the very steps that the server accepted. */
bool race_review(const Race *race, const Result *own, Review *review, Loss worst[WORST_LOSSES]);
