/* An event on the server: its model, the facts on their way to the disk, and its rooms. */
#pragma once

#include "event/standings.h"
#include "server/core/state.h"

enum { MOST_OPEN_EVENTS = 200, MOST_EVENTS = 10000 };

/* Someone who waits for the facts so far to be on the disk. */
typedef struct Waiter {
    /* `failure` is NULL once they are. After a failure they are tried again, but nobody waits. */
    void (*wake)(LiveEvent *live, const struct Waiter *waiter, const char *failure);
    SlotId owner;
    MessageType request;
    uint32_t fact_count;
} Waiter;

struct LiveEvent {
    Server *server;
    SlotId slot;
    Token id;
    Token secret;
    const char *owner; /* the key of the organiser's name, or NULL; it lives in the event's pool */
    Event event;
    bool is_stored; /* until then, nobody is shown it */

    Pool unsaved_pool;
    StoredFact *unsaved;
    size_t unsaved_capacity;
    uint32_t saved_count;
    uint32_t closed_after; /* that many facts */
    bool is_saving;
    Deadline save_due;
    Waiter *waiters;
    size_t waiter_count, waiter_capacity;

    Deadline wake;
    Slots rooms;

    Pool scores_pool;
    const Score *scores; /* NULL until they are next asked for */
};

/* The one game of an event that a room is for. */
struct Fixture {
    LiveEvent *live;
    SlotId slot; /* among the event's rooms */
    uint32_t stage;
    Token run;
    bool began;
    bool is_spent; /* its game ended, or was called off for good */
};

/* Returns NULL for a plan that does not hold. The event is kept until server_free or live_free. */
LiveEvent *live_new(Server *server, const EventPlan *plan, const char *owner, Problem *problem);
void live_free(LiveEvent *live);

/* Queues the new event and its facts so far. The caller may add to the job. Its `finish` must call
 * live_created, which frees the event and returns NULL if the job failed. */
StoreJob *live_create(LiveEvent *live, Peer *peer);
LiveEvent *live_created(Server *server, const StoreJob *job);

bool live_restore(Server *server, const StoredEvent *stored, Problem *problem);

/* After all are restored: gives back the games that were under way, and restarts the schedule. */
void live_resume(LiveEvent *live);

/* Dates a fact, applies it and sees that it is saved. `replay` may be NULL. */
bool live_record(LiveEvent *live, Fact fact, const Buffer *replay, Problem *problem);

/* The last fact must just have been recorded. */
void live_await(LiveEvent *live, Waiter waiter);

/* By its ID or an unambiguous start of it. Refuses the request if there is none. */
LiveEvent *live_find(Peer *peer, const char *id);

/* A crash could reopen an event whose close is not on the disk, so its secret waits for that. */
static inline bool live_is_published(const LiveEvent *live) {
    return live->event.closed && live->saved_count >= live->closed_after;
}

/* An admin may manage any event, and an organiser their own. */
bool live_is_managed_by(const LiveEvent *live, const Player *player);

/* Valid until the next fact. */
const Score *live_standings(LiveEvent *live);
