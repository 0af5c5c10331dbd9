/* What only the ruins have, in words. It follows the rules of prose.h. */
#pragma once

#include "base/buffer.h"
#include "game/ruins/ruins.h"

/* Tells the explorer of rubble, holes, a sealed door and snores. */
void ruins_prose_senses(const Senses *senses, Buffer *out);

/* Writes what the explorer says to report a room: "I am at the clock; exits north and east. The way
 * south has fallen in." The bots read this, so docs/reference/ruins.md lists its sentences. */
void ruins_prose_report(const Senses *senses, Buffer *out);
