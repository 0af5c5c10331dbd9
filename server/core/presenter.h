/* How each mode's game reaches the wire. */
#pragma once

#include "server/core/state.h"

typedef struct {
    /* At go, and in a snapshot: all that this member may know. */
    void (*start)(Seat *seat);
    /* After each of a racer's inputs, and after all the steps of one `move` (which may be NULL). */
    void (*input_judged)(Seat *seat, InputKind kind, Verdict verdict);
    void (*move_judged)(Seat *seat);
    /* Brings the room up to date, at the round's `update` deadline and around a pause. */
    void (*update)(void *room);
    /* In a race, tells one member whatever is new to them. */
    void (*catch_up)(Seat *seat);
    /* Just before the results. NULL when they say it all. */
    void (*end)(Seat *seat);
} Presenter;

extern const Presenter RACE_PRESENTER, COOP_PRESENTER, SOLO_PRESENTER;

static inline const Presenter *presenter_of(const Room *room) {
    static const Presenter *const PRESENTERS[MODE_COUNT] = {[MODE_RACE] = &RACE_PRESENTER,
                                                            [MODE_COOP] = &COOP_PRESENTER,
                                                            [MODE_SOLO] = &SOLO_PRESENTER};
    return PRESENTERS[room_mode(room)->id];
}
