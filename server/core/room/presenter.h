/* A presenter turns one mode's game into messages. Each mode has one in modes/. */
#pragma once

#include "server/core/room/room.h"

typedef struct {
    /* Sends all that this member may know, at go and in a snapshot. */
    void (*start)(Seat *seat);
    /* Runs after the rules have judged one input of this racer. */
    void (*input_judged)(Seat *seat, InputKind kind, Verdict verdict);
    /* Optional. Runs after all the steps of one `move` message. */
    void (*move_judged)(Seat *seat);
    /* Brings the room up to date, at the round's `update` deadline and around a pause. */
    void (*update)(void *room);
    /* Sends one member whatever is new to them. Only updates.c calls it. */
    void (*catch_up)(Seat *seat);
    /* Optional. Runs just before the results. */
    void (*end)(Seat *seat);
} Presenter;
