/* How a quest's features show on a map made of characters, in a file or on the navigator's screen.
 */
#pragma once

#include "game/quest/quest.h"

typedef struct {
    char text[4];
} MapSymbol;

/* Three characters for what is in a cell on this beat, or none. */
MapSymbol symbol_of_site(const Site *site, uint32_t beat);

/* A capital for a door or a shut gate, and a small letter for an open gate. */
MapSymbol symbol_of_barrier(Colour colour, Colour open);

/* Lines that explain the marks of this quest. */
void symbols_write_legend(const Quest *quest, Buffer *out);
