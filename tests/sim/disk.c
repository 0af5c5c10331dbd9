#include "tests/sim/disk.h"

#include <sqlite3.h>

#include "server/core/runtime/runtime.h"
#include "tests/check.h"
#include "tests/unit/records.h"

void disk_open(Disk *disk, const char *seed) {
    *disk = (Disk){records_open(INT64_MAX), .ready_at = NEVER};
    random_open(&disk->random, seed, "disk");
    disk->records.server_id = random_token(&disk->random);
    disk->records.secret = random_token(&disk->random);
}

void disk_close(Disk *disk) {
    assert_true(!disk->waiting.first && !disk->done.first);
    records_audit(disk->store);
    store_close(disk->store);
    random_close(&disk->random);
}

static Millis any_delay(Disk *disk) {
    uint32_t roll = random_below(&disk->random, 100);
    if (roll < 2)
        return STORE_TIMEOUT_MS - 500 + random_below(&disk->random, 2000);
    return random_below(&disk->random, roll < 20 ? 600 : 20);
}

static int fail_once(void *steps_left) {
    return --*(int *)steps_left == 0;
}

/* A failure may strike anywhere in a job, or refuse all of its writes. */
static void work(Disk *disk, Millis now) {
    Sql *sql = &disk->store->sql;
    disk->ready_at = NEVER;
    if (!disk->troubled && now >= disk->full_until) {
        store_work(disk->store, &disk->waiting, &disk->done);
        return;
    }
    uint32_t roll = now < disk->full_until ? 0 : random_below(&disk->random, 20);
    int steps_left = 1 + (int)random_below(&disk->random, random_coin(&disk->random) ? 20 : 600);
    if (roll == 0)
        sql_script(sql, "PRAGMA query_only = ON");
    else if (roll < 4)
        sqlite3_progress_handler(sql->handle, 1, fail_once, &steps_left);
    store_work(disk->store, &disk->waiting, &disk->done);
    sqlite3_progress_handler(sql->handle, 0, NULL, NULL);
    if (roll == 0)
        sql_script(sql, "PRAGMA query_only = OFF");
}

void disk_drop_jobs(Disk *disk, Millis now) {
    if (disk->waiting.first && random_coin(&disk->random))
        work(disk, now);
    store_queue_join(&disk->done, &disk->waiting);
    for (StoreJob *job; (job = store_queue_take(&disk->done));)
        store_job_free(job);
    disk->ready_at = NEVER;
}

StoreJob *disk_work(Disk *disk, Server *server, Millis now) {
    StoreQueue more = server_take_store_jobs(server);
    store_queue_join(&disk->waiting, &more);
    if (disk->waiting.first && disk->ready_at == NEVER)
        disk->ready_at = now + (disk->troubled ? any_delay(disk) : 0);
    if (now >= disk->ready_at)
        work(disk, now);
    return store_queue_take(&disk->done);
}
