/* How the other servers of a cluster find and list a saved room. Its keys are its code, the session
 * and the ssh visitor of each seat, and in a public room each name. */
#pragma once

#include "server/core/room/room.h"

void room_keys_describe(const Room *room, StoredRoom *entry, StoreJob *job);

Token room_key_of_name(const char *name);
