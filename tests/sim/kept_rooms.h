/* Checks that rooms come back from a restart with their codes, settings, seats and scores. */
#pragma once

#include "tests/sim/world.h"

typedef struct KeptRooms KeptRooms;

/* Call as the server ends. It notes each room that the server believes to be on the disk. */
KeptRooms *kept_rooms_note(const World *world);

/* Call once the next server has started. It frees the notes. */
void kept_rooms_check(KeptRooms *kept, World *world, Millis downtime);
