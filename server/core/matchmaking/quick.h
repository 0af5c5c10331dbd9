/* Quick race: puts a player in a room with others who asked for one, ready to start. */
#pragma once

#include "server/core/room/room.h"

RoomsHandler handle_quick;
