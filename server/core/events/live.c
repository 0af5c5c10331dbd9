#include "server/core/events/live.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "protocol/codec.h"
#include "server/core/records/store_request.h"

enum { RETRY_AFTER_MS = 2000, SHORTEST_ID = 4, SHORTEST_UNLISTED_ID = 8 };

static void save_unsaved(void *owner);

LiveEvent *live_new(EventTable *events, const EventPlan *plan, const char *owner,
                    Problem *problem) {
    LiveEvent *live = MEM_NEW(LiveEvent);
    if (!event_init(&live->event, plan, problem)) {
        free(live);
        return NULL;
    }
    live->runtime = events->runtime;
    live->table = events;
    live->slot = slots_add(&events->all, live);
    live->owner = pool_text(&live->event.pool, owner);
    live->event.renames = &events->runtime->renames;
    live->save_due = (Deadline){.expire = save_unsaved, .owner = live};
    live->wake = (Deadline){.expire = events->on_wake, .owner = live};
    return live;
}

void live_free(LiveEvent *live) {
    runtime_cancel_deadline(live->runtime, &live->save_due);
    runtime_cancel_deadline(live->runtime, &live->wake);
    slots_remove(&live->table->all, live->slot);
    if (live->id.text[0])
        hash_map_remove(&live->table->by_id, live->id.text);
    event_free(&live->event);
    pool_free(&live->unsaved_pool);
    pool_free(&live->scores_pool);
    slots_free(&live->rooms);
    free(live->unsaved);
    free(live->waiters);
    free(live);
}

void live_wake(LiveEvent *live) {
    if (live->is_stored && !live->is_copy)
        runtime_set_deadline(live->runtime, &live->wake, 0);
}

static void mark_stored(LiveEvent *live) {
    EventTable *events = live->table;
    live->is_stored = true;
    events->stored = mem_grow(events->stored, events->stored_count, &events->stored_capacity,
                              sizeof(LiveEvent *));
    events->stored[events->stored_count++] = live;
}

static void fill_job(LiveEvent *live, StoreJob *job) {
    Pool *pool = &job->pool;
    uint32_t count = live->event.fact_count - live->saved_count;
    StoredFact *facts = POOL_ARRAY(pool, count, StoredFact);
    for (uint32_t i = 0; i < count; i++)
        facts[i] = stored_fact_copy(&live->unsaved[i], pool);
    job->event = (SavedEvent){
        .stored.id = pool_text(pool, live->id.text),
        .slot = live->slot,
        .first_fact = live->saved_count,
        .facts = facts,
        .fact_count = count,
        .is_closed = live->event.closed,
    };
    live->is_saving = true;
}

static void forget_saved(LiveEvent *live, uint32_t count) {
    live->saved_count += count;
    uint32_t left = live->event.fact_count - live->saved_count;
    Pool kept = {0};
    for (uint32_t i = 0; i < left; i++)
        live->unsaved[i] = stored_fact_copy(&live->unsaved[count + i], &kept);
    pool_free(&live->unsaved_pool);
    live->unsaved_pool = kept;
}

/* A callback may record further facts, and add further waiters. */
static void call_waiters(LiveEvent *live, const char *failure) {
    size_t due = 0;
    while (due < live->waiter_count &&
           (failure || live->waiters[due].fact_count <= live->saved_count))
        due++;
    for (size_t i = 0; i < due; i++) {
        Waiter waiter = live->waiters[i];
        waiter.on_saved(live, &waiter, failure);
    }
    live->waiter_count -= due;
    if (due > 0)
        memmove(live->waiters, live->waiters + due, live->waiter_count * sizeof(Waiter));
}

static void take_answer(void *context, StoreJob *job) {
    const EventTable *events = context;
    LiveEvent *live = slots_get(&events->all, job->event.slot);
    if (!job->refusal)
        forget_saved(live, job->event.fact_count);
    call_waiters(live, job->refusal ? job->problem.text : NULL);
    live->is_saving = false;
    if (live->event.closed) /* Its schedule then tells the results. */
        live_wake(live);
    if (!job->refusal)
        save_unsaved(live);
    else if (live->runtime->is_stopping)
        live_save_before_stop(live);
    else
        runtime_set_deadline(live->runtime, &live->save_due, RETRY_AFTER_MS);
}

/* Only one job is out at a time, so the disk never has a fact without all the earlier ones. */
static void save_unsaved(void *owner) {
    LiveEvent *live = owner;
    if (!live->is_stored || live->is_saving || live->saved_count == live->event.fact_count)
        return;
    runtime_cancel_deadline(live->runtime, &live->save_due);
    fill_job(live, runtime_add_store_job(live->runtime, STORE_SAVE_EVENT,
                                         (StoreCallback){take_answer, live->table}));
}

void live_save_before_stop(LiveEvent *live) {
    if (live->is_saving || live->had_last_try)
        return;
    live->had_last_try = true;
    save_unsaved(live);
}

StoreJob *live_create(LiveEvent *live, Peer *peer) {
    live->id = random_token(&live->runtime->random);
    live->secret = random_token(&live->runtime->random);
    hash_map_add(&live->table->by_id, live->id.text, live);
    StoreJob *job = store_request(peer, STORE_SAVE_EVENT);
    fill_job(live, job);
    schema_encode(&PLAN_SCHEMA, &live->event.plan, &job->bytes);
    job->event.stored.plan = (Blob){job->bytes.bytes, job->bytes.length};
    job->event.stored.secret = pool_text(&job->pool, live->secret.text);
    job->event.stored.owner = pool_text(&job->pool, live->owner);
    return job;
}

LiveEvent *live_created(EventTable *events, const StoreJob *job) {
    LiveEvent *live = slots_get(&events->all, job->event.slot);
    if (job->refusal) {
        live_free(live);
        return NULL;
    }
    live->is_saving = false;
    forget_saved(live, job->event.fact_count);
    mark_stored(live);
    live_wake(live);
    return live;
}

static void hide(LiveEvent *live) {
    EventTable *events = live->table;
    size_t kept = 0;
    for (size_t i = 0; i < events->stored_count; i++)
        if (events->stored[i] != live)
            events->stored[kept++] = events->stored[i];
    events->stored_count = kept;
    live->is_stored = false;
    runtime_cancel_deadline(live->runtime, &live->wake);
}

void live_forget(EventTable *events, const char *id) {
    LiveEvent *live = hash_map_get(&events->by_id, id);
    if (live && live->is_copy) {
        hide(live);
        live_free(live);
    }
}

StoreJob *live_delete(LiveEvent *live, Peer *peer) {
    hide(live);
    StoreJob *job = store_request(peer, STORE_SAVE_EVENT);
    store_job_add_notice(job, NOTICE_EVENT_DELETED, live->id.text, "");
    job->event = (SavedEvent){
        .stored.id = pool_text(&job->pool, live->id.text), .slot = live->slot, .is_deleted = true};
    return job;
}

void live_deleted(EventTable *events, const StoreJob *job) {
    LiveEvent *live = slots_get(&events->all, job->event.slot);
    if (job->refusal) {
        mark_stored(live);
        save_unsaved(live);
        live_wake(live);
    } else {
        call_waiters(live, "the event has been deleted");
        live_free(live);
    }
}

static bool apply(LiveEvent *live, const Fact *fact, Problem *problem) {
    if (!event_apply(&live->event, fact, problem))
        return false;
    if (fact->kind == FACT_CLOSED)
        live->facts_at_close = live->event.fact_count;
    if (fact->kind == FACT_EDITED || fact->kind == FACT_HELD)
        live->qualifier_facts_seen = 0;
    live->scores = NULL;
    pool_free(&live->scores_pool);
    return true;
}

const char *live_logged_name(const void *live, const char *name) {
    const Entrant *entrant = event_entrant(&((const LiveEvent *)live)->event, name);
    return entrant ? entrant->name : name;
}

bool live_record(LiveEvent *live, Fact fact, const Buffer *replay, Problem *problem) {
    if (live->is_copy)
        return problem_set(problem,
                           "another server runs that event, and cannot be reached just now");
    uint32_t unsaved = live->event.fact_count - live->saved_count;
    fact.date = runtime_date(live->runtime);
    /* The fact may take these entrants off the list, and their logged names with them. */
    fact.name = live_logged_name(live, fact.name);
    fact.replaces = live_logged_name(live, fact.replaces);
    if (!apply(live, &fact, problem))
        return false;

    Buffer body = {0};
    schema_encode_filtered(&FACT_SCHEMA, &fact, (NameFilter){live_logged_name, live}, &body);
    StoredFact stored = {{body.bytes, body.length}};
    if (replay)
        stored = (StoredFact){stored.body, fact.run, {replay->bytes, replay->length}};
    live->unsaved = mem_grow(live->unsaved, unsaved, &live->unsaved_capacity, sizeof(StoredFact));
    live->unsaved[unsaved] = stored_fact_copy(&stored, &live->unsaved_pool);
    buffer_free(&body);
    save_unsaved(live);
    live_wake(live);
    return true;
}

void live_await(LiveEvent *live, Waiter waiter) {
    assert(live->saved_count < live->event.fact_count);
    waiter.fact_count = live->event.fact_count;
    live->waiters =
        mem_grow(live->waiters, live->waiter_count, &live->waiter_capacity, sizeof(Waiter));
    live->waiters[live->waiter_count++] = waiter;
}

static bool decode(const MessageSchema *schema, Blob blob, void *body, void **arena,
                   Problem *problem) {
    size_t size = 0;
    if (blob.length == 0 ||
        prescan(blob.bytes, blob.length, REPLY_MAX_BYTES, &size) != SCAN_COMPLETE)
        return problem_set(problem, "a %s cannot be read", schema->name);
    return schema_decode(schema, blob.bytes, size, body, arena, problem);
}

static LiveEvent *open_copy(EventTable *events, const StoredEvent *stored, Problem *problem) {
    Token id, secret;
    if (!token_parse(stored->id, &id) || !token_parse(stored->secret, &secret)) {
        problem_set(problem, "its ID or secret cannot be read");
        return NULL;
    }
    EventPlan plan = {0};
    void *arena = NULL;
    LiveEvent *live = decode(&PLAN_SCHEMA, stored->plan, &plan, &arena, problem)
                          ? live_new(events, &plan, stored->owner, problem)
                          : NULL;
    arena_free(arena);
    if (!live)
        return NULL;
    live->id = id;
    live->secret = secret;
    live->is_copy = true;
    hash_map_add(&events->by_id, live->id.text, live);
    mark_stored(live);
    return live;
}

bool live_restore(EventTable *events, const StoredEvent *stored, ServerId self, Problem *problem) {
    LiveEvent *live = hash_map_get(&events->by_id, stored->id);
    live = live ? live : open_copy(events, stored, problem);
    if (!live || !live->is_copy)
        return live;
    const Event *event = &live->event;
    bool good = (!live->is_damaged && stored->first_fact <= event->fact_count) ||
                problem_set(problem, "a fact is missing");
    while (good && event->fact_count - stored->first_fact < stored->fact_count) {
        Fact fact = {0};
        void *arena = NULL;
        good = decode(&FACT_SCHEMA, stored->facts[event->fact_count - stored->first_fact], &fact,
                      &arena, problem) &&
               apply(live, &fact, problem);
        arena_free(arena);
    }
    live->saved_count = event->fact_count;
    live->is_damaged = !good;
    live->server = stored->server;
    live->must_resume = good && stored->server == self;
    live->is_copy = !live->must_resume;
    return good;
}

size_t live_match(const EventTable *events, const Player *player, const char *id,
                  LiveEvent **found) {
    size_t matches = 0, length = strlen(id);
    for (size_t i = 0; i < events->stored_count && length >= SHORTEST_ID; i++) {
        if (strncasecmp(events->stored[i]->id.text, id, length) == 0 &&
            (length >= SHORTEST_UNLISTED_ID || live_is_listed_for(events->stored[i], player))) {
            *found = events->stored[i];
            matches++;
        }
    }
    return matches;
}

LiveEvent *live_find(const EventTable *events, Peer *peer, const char *id) {
    LiveEvent *found = NULL;
    size_t matches = live_match(events, peer->player, id, &found);
    if (matches == 1 && live_suits_client(found, peer->player))
        return found;
    if (matches == 1) {
        peer_refuse(peer, ERROR_UPDATE_NEEDED,
                    "that event's format needs a newer mazerace: update it");
        return NULL;
    }
    Problem problem;
    problem_set(&problem,
                matches ? "several events start with '%s': give more of the ID"
                        : "there is no event '%s' here: give at least 4 characters of an "
                          "ID from mazerace event list",
                id);
    peer_refuse(peer, ERROR_NO_SUCH_EVENT, problem.text);
    return NULL;
}

LiveEvent *live_find_managed(const EventTable *events, Peer *peer, const char *id) {
    LiveEvent *live = live_find(events, peer, id);
    if (!live || live_is_managed_by(live, peer->player))
        return live;
    peer_refuse(peer, ERROR_FORBIDDEN, "that event is another organiser's");
    return NULL;
}

bool live_is_seeded_by(const LiveEvent *live, const LiveEvent *qualifier) {
    return live->event.plan.qualifier &&
           strcmp(live->event.plan.qualifier, qualifier->id.text) == 0;
}

LiveEvent *live_qualifier(const LiveEvent *live) {
    const EventTable *events = live->table;
    for (size_t i = 0; i < events->stored_count; i++)
        if (live_is_seeded_by(live, events->stored[i]))
            return events->stored[i];
    return NULL;
}

bool live_is_listed_for(const LiveEvent *live, const Player *player) {
    return !live->event.plan.unlisted.value || live_is_managed_by(live, player) ||
           (player->account && event_entrant(&live->event, player->name));
}

bool live_is_managed_by(const LiveEvent *live, const Player *player) {
    Authority authority = player_authority(player);
    return authority == AUTHORITY_ADMIN || (authority == AUTHORITY_ORGANISER && live->owner &&
                                            strcmp(live->owner, player->name_use->key) == 0);
}

const Score *live_standings(LiveEvent *live) {
    if (!live->scores)
        live->scores = event_standings(&live->event, &live->scores_pool);
    return live->scores;
}

EventState live_state(const LiveEvent *live) {
    const Event *event = &live->event;
    Date now = runtime_date(live->runtime);
    if (live_is_published(live))
        return EVENT_CLOSED;
    if (event->closed || now >= value_or(event->closes, UINT32_MAX))
        return EVENT_CLOSING;
    return now < event->plan.opens ? EVENT_UPCOMING : EVENT_OPEN;
}
