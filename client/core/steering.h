/* Turns key presses into steps, so that neither a key's repeat rate nor fast fingers change a time.
 * A terminal reports no key releases: a held key is known only by its steady beat. */
#pragma once

#include "client/core/race.h"

typedef enum { CONTROLS_RUN, CONTROLS_STEP, CONTROLS_COUNT } Controls;
extern const char *const CONTROLS_NAMES[CONTROLS_COUNT];

enum { STEERING_QUEUE = 8 };

/* Set `controls`, and leave the rest zero. */
typedef struct {
    Controls controls;
    Intent queue[STEERING_QUEUE];
    size_t queued;
    Direction heading; /* of the last step */
    bool running;

    Direction last_key;
    uint32_t last_key_ms;
    uint32_t last_gap_ms; /* between its last two presses; 0 after one */
    bool held;
    uint32_t held_since_ms;
} Steering;

/* Forgets everything but the controls. Call at each go. */
void steering_reset(Steering *steering);

void steering_press(Steering *steering, Direction key, uint32_t clock_ms);

/* A Pilot's `next`. */
Intent steering_next(void *self, const Race *race);
