/* What the web has to do, soon or later. Only a little is done in each turn of the loop, so that
 * moves are read in between. */
#pragma once

#include <uv.h>

#include "base/deadlines.h"
#include "base/waitlist.h"

/* Set `run` and the spot's owner, which it is given. Call it off with waitlist_leave. */
typedef struct {
    Spot spot;
    void (*run)(void *owner);
} Chore;

typedef struct {
    uv_idle_t idle;
    uv_timer_t timer;
    Millis timer_due;
    Waitlist chores;
    Deadlines deadlines;
} Agenda;

void agenda_open(Agenda *agenda, uv_loop_t *loop);

/* It runs once, however often it was added meanwhile, and never from inside this call. */
void agenda_add(Agenda *agenda, Chore *chore);

void agenda_set(Agenda *agenda, Deadline *deadline, Millis due);
void agenda_cancel(Agenda *agenda, Deadline *deadline);

/* Nothing may be added after this. */
void agenda_close(Agenda *agenda);
