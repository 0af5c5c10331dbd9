/* The records, in one SQLite file or in PostgreSQL. One thread at a time may use a store. */
#pragma once

#include "server/core/server.h"

typedef struct Store Store;

typedef void StoreLog(LogLevel level, const char *line);

typedef struct {
    uint64_t keep_bytes; /* the most to keep of games that no leaderboard points to */
    StoreLog *log;       /* told on the store's thread when the database goes or comes; or NULL */
} StoreConfig;

/* Makes the file, or brings it up to date. Refuses one that is damaged, newer, or not mazerace's,
 * and leaves it as it is. Returns NULL on failure; otherwise pair with store_close. */
Store *store_open(const char *path, const StoreConfig *config, Problem *problem);

/* The same for PostgreSQL. No problem from either of these has the URL's password in it. */
Store *store_connect(const char *url, const StoreConfig *config, Problem *problem);
bool store_check_url(const char *url, Problem *problem);

void store_close(Store *store);

/* Whether it is in PostgreSQL, where other servers may use it too. */
bool store_is_shared(const Store *store);

const ServerRecords *store_records(const Store *store);

/* Runs the first waiting job, and any after it that can share its commit, and moves them to `done`.
 * A job that is done without a refusal is on the disk.
 *
 * While PostgreSQL is away, it refuses all that wait, except those that must not be lost. The store
 * holds those, and tries them first at each later call. */
void store_work(Store *store, StoreQueue *waiting, StoreQueue *done);

/* Gives the held jobs a last try, moves them to `done`, and holds no more. */
void store_stop_holding(Store *store, StoreQueue *done);

/* Fails if a job that must not be lost has been refused since then. */
bool store_check_saved(const Store *store, Problem *problem);

/* A file that is the same on every server of a shared store. */
typedef struct {
    const char *name;
    Buffer text; /* empty for none */
} SharedFile;

/* Gives the database those that it lacks, all or none, and then replaces each text with its own. */
bool store_share_files(Store *store, SharedFile *files, size_t count, Problem *problem);

typedef struct {
    int64_t names, games, runs, events;
} Imported;

/* Copies all of a SQLite store, and the files, into a shared one that has no records and no other
 * server. It copies nothing unless every table then has as many rows as in the source. */
bool store_import(Store *store, Store *source, SharedFile *files, size_t count, Imported *imported,
                  Problem *problem);

/* Whether the SQLite file has the same server ID, as one that was imported does. */
bool store_came_from(const Store *store, const char *path);

/* Does a STORE_BACK_UP. It is slow, so another thread may do this while the store is in use. */
void store_back_up(const Store *store, StoreJob *job);

/* Returns when the newest file in the folder of backups was written, or 0 if there is none. */
Date store_last_backup(const Store *store);

/* Reads every page of the database, which may be in use, and changes nothing. */
bool store_check(const char *path, Problem *problem);
