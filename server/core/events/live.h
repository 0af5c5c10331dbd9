/* An event on a running server: its state (shared/event), the facts on their way to the disk, and
 * its rooms. */
#pragma once

#include "event/standings.h"
#include "server/core/room/room.h"

enum { MOST_OPEN_EVENTS = 200, MOST_EVENTS = 10000 };

typedef struct LiveEvent LiveEvent;

typedef struct {
    Runtime *runtime;
    PeerTable *peers;
    RoomTable *rooms;
    void (*on_wake)(void *live); /* runs an event's schedule; see live_wake */
    Slots all;
    HashMap by_id;
    LiveEvent **stored; /* Only these are shown to anyone. The oldest is first. */
    size_t stored_count;
    size_t stored_capacity;
} EventTable;

/* A Handler for a message about events. */
typedef void EventsHandler(EventTable *events, Peer *peer, const Message *message);

/* A callback for when the facts so far are on the disk. */
typedef struct Waiter {
    /* `failure` is NULL on success. After a failure the save is tried again, but nobody waits. */
    void (*on_saved)(LiveEvent *live, const struct Waiter *waiter, const char *failure);
    SlotId owner;
    MessageType request;
    const char *text; /* for the callback, or NULL */
    uint32_t fact_count;
} Waiter;

struct LiveEvent {
    Runtime *runtime;
    EventTable *table;
    SlotId slot;
    Token id;
    Token secret;
    const char *owner; /* the key of the organiser's name, or NULL; it lives in the event's pool */
    Event event;
    bool is_stored;
    bool is_copy;    /* Another server runs it, and this one only follows its log. */
    bool is_damaged; /* This copy lacks a fact, so it never takes the event over. */
    ServerId server;
    bool must_resume; /* It has just been loaded or taken over. */

    Pool unsaved_pool;
    StoredFact *unsaved;
    size_t unsaved_capacity;
    uint32_t saved_count;
    uint32_t facts_at_close;
    bool is_saving;
    bool had_last_try;
    Deadline save_due;
    Waiter *waiters;
    size_t waiter_count, waiter_capacity;

    uint32_t qualifier_facts_seen; /* when the seeds were last checked */
    EventState state_told;         /* the last that was news */
    Deadline wake;
    Slots rooms;

    Pool scores_pool;
    const Score *scores; /* a cache of the standings, or NULL */
};

/* Returns NULL for an invalid plan. The event lasts until server_free or live_free. */
LiveEvent *live_new(EventTable *events, const EventPlan *plan, const char *owner, Problem *problem);
void live_free(LiveEvent *live);

/* Queues a job that saves the new event and its facts so far. The caller may add to the job. The
 * job's callback must call live_created, which frees the event and returns NULL if the job failed.
 */
StoreJob *live_create(LiveEvent *live, Peer *peer);
LiveEvent *live_created(EventTable *events, const StoreJob *job);

/* The same pair for an event that has no rooms. It is gone at once, and comes back if the job
 * fails.
 */
StoreJob *live_delete(LiveEvent *live, Peer *peer);
void live_deleted(EventTable *events, const StoreJob *job);

/* Rebuilds an event from the store, or adds the new facts to a copy. `self` is this server in a
 * cluster, and otherwise NO_SERVER. */
bool live_restore(EventTable *events, const StoredEvent *stored, ServerId self, Problem *problem);

/* Drops the copy of an event that another server has deleted. */
void live_forget(EventTable *events, const char *id);

/* Has the event look at its schedule at the next tick. */
void live_wake(LiveEvent *live);

/* A log and its replays know an entrant by one name, even after a rename. It fits a NameFilter. */
const char *live_logged_name(const void *live, const char *name);

/* Dates a fact, applies it and has it saved. `replay` may be NULL. */
bool live_record(LiveEvent *live, Fact fact, const Buffer *replay, Problem *problem);

/* Tries once more to save any facts that the disk refused. If a save is under way, that try follows
 * only if it fails. */
void live_save_before_stop(LiveEvent *live);

/* Call straight after recording a fact. */
void live_await(LiveEvent *live, Waiter waiter);

/* Counts the events whose ID starts so, and gives one of them. */
size_t live_match(const EventTable *events, const Player *player, const char *id,
                  LiveEvent **found);

/* Finds an event by its ID, or an unambiguous start of it. Refuses the request if there is none. */
LiveEvent *live_find(const EventTable *events, Peer *peer, const char *id);

/* Also refuses the request if the event is not the asker's to manage. */
LiveEvent *live_find_managed(const EventTable *events, Peer *peer, const char *id);

bool live_is_seeded_by(const LiveEvent *live, const LiveEvent *qualifier);

/* Returns NULL if the event has none. */
LiveEvent *live_qualifier(const LiveEvent *live);

/* An unlisted event is listed only for its organiser and its entrants. */
bool live_is_listed_for(const LiveEvent *live, const Player *player);

/* An older client could not read or draw an event of a newer format. */
static inline bool live_suits_client(const LiveEvent *live, const Player *player) {
    return player->edition >= plan_edition(&live->event.plan);
}

/* A crash could reopen an event whose close is not on the disk, so its secret waits for that. */
static inline bool live_is_published(const LiveEvent *live) {
    return live->event.closed && live->saved_count >= live->facts_at_close;
}

EventState live_state(const LiveEvent *live);

/* An admin may manage any event, and an organiser their own. */
bool live_is_managed_by(const LiveEvent *live, const Player *player);

/* The standings are valid until the next fact. */
const Score *live_standings(LiveEvent *live);
