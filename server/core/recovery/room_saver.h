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
    bool is_adopting;      /* Rooms are being restored beside those that are open. */
    uint32_t failures;
    uint32_t adoption; /* see Sync */
    RoomCode *closed;
    size_t closed_count, closed_capacity;
} RoomSaver;

void room_saver_start(RoomSaver *saver, RoomTable *rooms);

/* Call these before and after restoring rooms. A restored room's journal is saved afresh, so its
 * old pieces must go in the same transaction. */
void room_saver_expect_restored(RoomSaver *saver);
void room_saver_save_restored(RoomSaver *saver);

/* Saves the rooms as they are now. Nothing that happens to them afterwards is saved. */
void room_saver_finish(RoomSaver *saver);
