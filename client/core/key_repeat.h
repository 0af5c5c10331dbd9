/* Tells a held key from taps. A terminal reports no key releases, so a held key is known only by
 * its steady repeats. */
#pragma once

#include "maze/maze.h"

/* The timing of the consecutive presses of the latest key. */
typedef struct {
    Direction key;
    uint32_t pressed_ms;
    uint32_t gap_ms;   /* between the last two; 0 after one */
    uint32_t delay_ms; /* between the first two, which for a held key is the longest gap */
    uint32_t presses;
    uint32_t beats; /* how many presses in a row have had the rhythm of a held key */
    uint32_t held_since_ms;
} KeyRepeat;

void key_repeat_note(KeyRepeat *repeat, Direction key, uint32_t clock_ms);

/* The first two repeats come before there is a rhythm that shows the key to be held. */
bool key_repeat_may_be_starting(const KeyRepeat *repeat);

/* Whether the key has kept up a rate that no finger can. */
bool key_repeat_is_too_fast_for_taps(const KeyRepeat *repeat);

/* Whether the key paused, as a held one does, and has repeated steadily for a while since. */
bool key_repeat_is_settled(const KeyRepeat *repeat);

/* Whether the repeats come at least every other step, and faster than steady tapping. */
bool key_repeat_nearly_keeps_pace(const KeyRepeat *repeat, uint32_t step_ms);

/* A held key counts until its next repeat is overdue, so slow repeats are as good as fast ones. */
bool key_repeat_is_down(const KeyRepeat *repeat, uint32_t clock_ms);
