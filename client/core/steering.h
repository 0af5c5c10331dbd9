/* Turns key presses into steps, so that neither a key's repeat rate nor fast fingers change a time.
 * tests/samples/steering.json has the cases that any client's run controls must pass. */
#pragma once

#include "client/core/key_repeat.h"
#include "client/core/turns.h"

typedef enum { CONTROLS_RUN, CONTROLS_STEP, CONTROLS_COUNT } Controls;
extern const char *const CONTROLS_NAMES[CONTROLS_COUNT];

/* Set `controls`, and leave the rest zero. */
typedef struct {
    Controls controls;
    Presses presses;
    KeyRepeat repeat;
    bool surely_held;  /* so the repeats are not turns of their own */
    Cell cell;         /* after the last step */
    Direction heading; /* of the last step; NOWHERE before setting off, or setting off back */
    bool running;
} Steering;

/* Forgets everything but the controls and the player's habit. Call at each go. */
void steering_reset(Steering *steering);

void steering_press(Steering *steering, const Race *race, Direction key, uint32_t clock_ms);

/* The turns that wait for the racer. Step controls have none. */
Turns steering_turns(const Steering *steering, const Race *race);

/* This is the `next` of a StepSource. */
Intent steering_next(void *self, const Race *race);
