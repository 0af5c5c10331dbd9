/* The real store, in memory, behind a fake worker that can be slow and can fail. */
#pragma once

#include "base/random.h"
#include "server/store/store.h"

typedef struct {
    Store *store;
    ServerRecords records; /* seeded, unlike the store's own */
    Random random;
    bool troubled;     /* or else every job is done at once, and well */
    Millis full_until; /* Until then it refuses every write. */
    StoreQueue waiting, done;
    Millis ready_at; /* NEVER while it is idle */
} Disk;

/* Pair with disk_close, once it is idle. */
void disk_open(Disk *disk, const char *seed);
void disk_close(Disk *disk);

/* Forgets the jobs that wait, and the answers not yet given. The next commit may just get in. */
void disk_drop_jobs(Disk *disk, Millis now);

/* Takes the server's new jobs. Returns one that is done, or NULL. */
StoreJob *disk_work(Disk *disk, Server *server, Millis now);
