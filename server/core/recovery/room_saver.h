/* Keeps the store's copy of the rooms within a second of the truth, in one transaction for all of
 * them. No move waits for it. */
#pragma once

#include "server/core/room/room.h"

/* All zeroes saves nothing. */
typedef struct {
    RoomTable *rooms; /* NULL unless it has been started, and not yet finished */
    Deadline due;
    Millis saved_at, swept_at;
    bool is_saving; /* A complete save is out, and a slow disk is not given another. */
    bool is_wanted_again;
    bool must_replace_all; /* The store's copy may have gaps. */
    uint32_t failures;
    uint32_t adoption; /* the cluster's to set: see Sync */
    RoomCode *closed;
    size_t closed_count, closed_capacity;
} RoomSaver;

void room_saver_start(RoomSaver *saver, RoomTable *rooms);

/* Replaces all that the store has with the rooms as they are now. */
void room_saver_replace_all(RoomSaver *saver);

/* Saves the rooms as they are now. Nothing that happens to them afterwards is saved. */
void room_saver_finish(RoomSaver *saver);
