/* Quick race: puts a player in a room with others who asked for one, ready to start. */
#pragma once

#include "server/core/room/policy.h"

extern const RoomPolicy QUICK_POLICY;

RoomsHandler handle_quick;

bool quick_has_people_waiting(const RoomTable *rooms, const Player *player);
