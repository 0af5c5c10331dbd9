/* The names of what a quest can hold. A maze ID gives the same quest for ever, so these lists keep
 * their order and their length. */
#pragma once

#include "base/common.h"

/* Keys and doors have the first four colours, and gates the last two. */
typedef enum { RED, BLUE, GREEN, SILVER, AMBER, VIOLET, COLOUR_COUNT } Colour;

enum {
    KEY_COLOURS = AMBER,
    ENTRANCE = 0, /* the landmark at the start */
    LANDMARK_KINDS = 48,
    MONSTER_KINDS = 12,
    GATE_WORDS = 16,
    RUNE_KINDS = 8,
};

extern const char *const COLOUR_NAMES[COLOUR_COUNT];

/* No two start with the same three letters, which is how a map shows them. */
extern const char *const LANDMARK_NAMES[LANDMARK_KINDS];
extern const char *const MONSTER_NAMES[MONSTER_KINDS];

extern const char *const RUNE_NAMES[RUNE_KINDS];

/* An ink story has no lever, so a password from this list opens each gate. */
extern const char *const GATE_WORD_NAMES[GATE_WORDS];

static inline Colour other_gate_colour(Colour colour) {
    return colour == AMBER ? VIOLET : AMBER;
}
