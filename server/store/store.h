/* The records, in one SQLite file. One thread at a time may use a store. */
#pragma once

#include "server/core/server.h"

typedef struct Store Store;

typedef struct {
    uint64_t keep_bytes; /* the most to keep of games that no leaderboard points to */
} StoreConfig;

/* Makes the file, or brings it up to date. Refuses one that is damaged, newer, or not mazerace's,
 * and leaves it as it is. Returns NULL on failure; otherwise pair with store_close. */
Store *store_open(const char *path, const StoreConfig *config, Problem *problem);
void store_close(Store *store);

const ServerRecords *store_records(const Store *store);

/* Runs the first waiting job, and any after it that can share its commit, and moves them to `done`.
 * A job that is done without a refusal is on the disk. */
void store_work(Store *store, StoreQueue *waiting, StoreQueue *done);

/* Does a STORE_BACK_UP. It is slow, so another thread may do this while the store is in use. */
void store_back_up(const Store *store, StoreJob *job);

/* Returns when the newest file in the folder of backups was written, or 0 if there is none. */
Date store_last_backup(const Store *store);

/* Reads every page of the database, which may be in use, and changes nothing. */
bool store_check(const char *path, Problem *problem);
