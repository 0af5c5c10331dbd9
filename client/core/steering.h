/* Turns key presses into steps, so that neither a key's repeat rate nor fast fingers change a time.
 * A terminal reports no key releases: a held key is known only by its steady repeats. */
#pragma once

#include "client/core/race.h"

typedef enum { CONTROLS_RUN, CONTROLS_STEP, CONTROLS_COUNT } Controls;
extern const char *const CONTROLS_NAMES[CONTROLS_COUNT];

enum { STEERING_QUEUE = 8 };

/* The timing of the consecutive presses of the latest key. */
typedef struct {
    Direction key;
    uint32_t pressed_ms;
    uint32_t gap_ms;   /* between the last two; 0 after one */
    uint32_t delay_ms; /* between the first two, which for a held key is the longest gap */
    uint32_t presses;
    bool held;
    uint32_t held_since_ms;
} KeyRepeat;

/* Set `controls`, and leave the rest zero. */
typedef struct {
    Controls controls;
    Intent queue[STEERING_QUEUE];
    size_t queued;
    Direction heading; /* of the last step */
    bool running;

    KeyRepeat repeat;
} Steering;

/* Forgets everything but the controls. Call at each go. */
void steering_reset(Steering *steering);

void steering_press(Steering *steering, Direction key, uint32_t clock_ms);

/* This is the `next` of a StepSource. */
Intent steering_next(void *self, const Race *race);
