/* How a quest's features show on a map of characters, in a file or on the navigator's screen. */
#pragma once

#include "game/quest/quest.h"

typedef struct {
    char text[4];
} MapSymbol;

/* Returns three characters for what is in the cell on this beat, or an empty text. */
MapSymbol symbol_of_site(const Site *site, uint32_t beat);

/* For a guard's cell on paper, the one or two beats on which the guard is there: "(1)" or "2,6". */
MapSymbol symbol_of_beats(const Site *site);

/* A capital for a door or a shut gate, and a small letter for an open gate. */
MapSymbol symbol_of_barrier(Colour colour, Colour open);

/* Returns one character for a sealed door, rubble or a hole on that side, or an empty text. */
MapSymbol symbol_of_obstacle(const Site *site, Direction side);

/* Appends lines that explain this quest's symbols in a file. */
void symbols_write_legend(const Quest *quest, Buffer *out);
