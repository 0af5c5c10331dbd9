/* Finding a room that is already open: the list, and joining by code. */
#pragma once

#include "server/core/room/room.h"

RoomsHandler handle_list, handle_join;
