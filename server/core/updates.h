/* When each member of a race hears of the others. A racer on the move hears with each answer, which
 * costs no write of its own. The room's beat serves everyone else. */
#pragma once

#include "server/core/state.h"

/* Call once a move has been answered. */
void updates_note_move(Seat *seat);

/* A Presenter's `update`, whose owner is the room. */
void updates_beat(void *owner);

/* Call before the seat or its round goes. */
void updates_forget(Seat *seat);
