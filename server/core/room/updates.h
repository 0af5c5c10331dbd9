/* Decides when each member of a race hears of the others' moves. A moving racer hears with the
 * answer to each move, which needs no write of its own. A periodic update serves everyone else. */
#pragma once

#include "server/core/room/room.h"

/* Call once a move has been answered. */
void updates_note_move(Seat *seat);

/* Call when the server's rivals have moved. */
void updates_note_rivals(Room *room);

/* Sends the periodic update. It fits a Presenter's `update`, and its owner is the room. */
void updates_send(void *owner);
