/* Finding a room that is already open: the list, and joining by code. */
#pragma once

#include "server/core/room/room.h"

RoomsHandler handle_list, handle_join;

RoomSummary directory_summarize(const Room *room);

/* Returns NULL unless someone of that name is in a public room. */
const Seat *directory_find_public_seat(const PlayerTable *players, const char *name);
