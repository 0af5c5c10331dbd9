/* A rated room: one race with no host, under fixed rules, for the players that the queue seats. */
#pragma once

#include "server/core/room/policy.h"

enum { RATED_COUNTDOWN_S = 5 };

typedef struct {
    /* Runs for each racer who has stayed until go, or until the race was called off. */
    void (*on_stayed)(void *context, Player *player, bool was_called_off);
    void *context;
} RatedCallbacks;

/* Seat the racers, and then call phases_start. The callbacks must outlast the room. */
Room *rated_room_open(RoomTable *rooms, RatedCallbacks *callbacks);

bool rated_room_is_over(const Room *room);
