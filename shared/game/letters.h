/* The letters that tell racers apart. */
#pragma once

#include "base/common.h"

typedef struct {
    bool has[UINT8_MAX + 1];
} LetterSet;

/* Returns the name's initial, or else the first letter that is free, and adds it to the set. There
 * is one for each of MAX_RACERS. */
char letter_take(LetterSet *taken, const char *name);
