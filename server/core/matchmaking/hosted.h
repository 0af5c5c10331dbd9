/* Hosted rooms: a player creates one, and its host chooses the settings. */
#pragma once

#include "server/core/room/policy.h"

extern const RoomPolicy HOSTED_POLICY;

/* Opens a room at a peer's request. Returns NULL if it had to refuse. */
Room *hosted_open_room(RoomTable *rooms, Peer *peer, const SettingsPatch *patch,
                       const RoomPolicy *policy);

/* The same, with no limits, for a room that is being restored. */
Room *hosted_open_unchecked(RoomTable *rooms, const Settings *settings, const RoomPolicy *policy);

RoomsHandler handle_create;
Handler handle_configure;
