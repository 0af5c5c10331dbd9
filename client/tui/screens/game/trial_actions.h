/* What a player can do in a time trial beside steering: restart, practise, and export splits. */
#pragma once

#include "client/core/client.h"
#include "client/tui/widgets/prompt.h"

typedef struct {
    bool is_ours; /* the last go was for a time trial that we run */
    BoardKind kind;
    GhostKind ghost;
    /* The last that came. They stand in after a restart, so that the panel does not blink. */
    Bests bests;
    Millis restart_pressed_at;
    Millis restart_awaited_until;
    uint32_t page;         /* of the results; 0 is the maze */
    Optional cell_to_show; /* there, at the next drawing */

    /* What the mazes were drawn from before practice began. */
    char preset[24];
    Optional route_min, route_max;
} TrialState;

/* Whether our room is set to time trials, with us as its racer. */
bool trial_is_set_up(const Client *client);

/* Sees every message, and returns whether it used it up. */
bool trial_take(App *app, const Message *message);

/* A held key restarts once. */
void trial_restart(App *app);

void trial_cycle_ghost(App *app);

/* On the results: goes on with this very maze, or from a chosen maze back to fresh ones. */
void trial_toggle_practice(App *app);

/* On the results: writes an .lss file, and says where. */
void trial_export(App *app);
