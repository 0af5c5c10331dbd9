/* An event's changes and rulings in words, which every client shows as they are. */
#pragma once

#include "event/event.h"

enum { CHANGE_MAX_BYTES = 1000 };

/* Adds to the event's changes, if the fact is one. Call it after the checks and before the effects.
 */
void changes_note(Event *event, const Fact *fact);

/* Returns the sentence, with each entrant under their current name. */
const char *change_text(const Change *change, const Renames *renames, Pool *pool);
