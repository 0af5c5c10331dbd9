/* Writes down a room for the store. */
#pragma once

#include "server/core/room/room.h"

void describe_room_state(const Room *room, Buffer *out);

/* Appends what the room's round has added since this was last called for it. */
void describe_next_piece(Room *room, Buffer *out);
