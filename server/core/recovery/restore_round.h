/* Rebuilds a saved round, by playing its journal again. */
#pragma once

#include "server/core/recovery/saved_room.h"

/* What is known of the end of the last process. */
typedef struct {
    uint32_t since_state_ms; /* from when the room's state was written to the last save */
    uint32_t outage_ms;      /* from then until now */
} Downtime;

/* Pair with arena_free, whatever the outcome. */
bool saved_decode(const MessageSchema *schema, Blob blob, void *body, void **arena,
                  Problem *problem);

/* The room has its seats, each with its `view.racer`. On failure it has no round. */
bool restore_round(Room *room, const SavedRound *saved, const StoredRoom *stored, Downtime downtime,
                   Problem *problem);
