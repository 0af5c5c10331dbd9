#include "server/core/runtime/store_job.h"

#include <string.h>

#include "base/memory.h"

const char *const ACCESS_NAMES[ACCESS_KINDS] = {"ban",       "ban-address", "mute",
                                                "organiser", "admin",       "moderator"};

AccessRule access_rule_copy(const AccessRule *rule, Pool *pool) {
    return (AccessRule){rule->kind, pool_text(pool, rule->subject), pool_text(pool, rule->shown),
                        rule->until, pool_text(pool, rule->reason)};
}

const uint8_t *secret_hash(const char *secret, Pool *pool) {
    uint8_t *hash = pool_array(pool, DIGEST_BYTES, 1);
    sha256(secret, strlen(secret), hash);
    return hash;
}

static Blob blob_copy(Blob blob, Pool *pool) {
    return (Blob){blob.bytes ? pool_copy(pool, blob.bytes, blob.length) : NULL, blob.length};
}

StoredFact stored_fact_copy(const StoredFact *fact, Pool *pool) {
    return (StoredFact){blob_copy(fact->body, pool), pool_text(pool, fact->run),
                        blob_copy(fact->replay, pool)};
}

StoreJob *store_job_new(StoreJobKind kind, Date now) {
    StoreJob *job = MEM_NEW(StoreJob);
    job->kind = kind;
    job->now = now;
    return job;
}

void store_job_free(StoreJob *job) {
    pool_free(&job->pool);
    buffer_free(&job->bytes);
    free(job);
}

void store_job_add_notice(StoreJob *job, NoticeKind kind, const char *subject, const char *text) {
    job->notice = (ServerNotice){kind, pool_text(&job->pool, subject), pool_text(&job->pool, text)};
}

Blob store_job_take_bytes(StoreJob *job) {
    Blob blob = blob_copy((Blob){job->bytes.bytes, job->bytes.length}, &job->pool);
    job->bytes.length = 0;
    return blob;
}

void store_queue_join(StoreQueue *queue, StoreQueue *more) {
    if (!more->first)
        return;
    *(queue->first ? &queue->last->next : &queue->first) = more->first;
    queue->last = more->last;
    *more = (StoreQueue){0};
}

void store_queue_add(StoreQueue *queue, StoreJob *job) {
    job->next = NULL;
    store_queue_join(queue, &(StoreQueue){job, job});
}

StoreJob *store_queue_take(StoreQueue *queue) {
    StoreJob *job = queue->first;
    if (job)
        queue->first = job->next;
    return job;
}
