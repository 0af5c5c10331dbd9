/* What the core asks of the store, and what comes back. Nothing here knows SQL. Jobs are run in the
 * order in which they were asked for, so a read sees every write before it. */
#pragma once

#include "base/pool.h"
#include "base/slots.h"
#include "protocol/messages.h"
#include "protocol/replay.h"

/* Of a claimed name. 0 is a guest. */
typedef int64_t AccountId;

typedef enum { NAME_UNKNOWN, NAME_FREE, NAME_OWN, NAME_TAKEN, NAME_RESERVED } NameStanding;

typedef struct {
    const char *name;
    const char *name_key;
    const uint8_t *key_hash;        /* NULL for a guest */
    const uint8_t *invitation_hash; /* or NULL */
    bool may_claim;

    NameStanding standing; /* still told when only the claim failed */
    AccountId account;
    const char *claimed_as;
    bool was_claimed; /* by this job */
} SignIn;

/* Notes the start of a run on the daily maze, if it is the player's first that day. */
typedef struct {
    AccountId account;
    const char *day;
    const char *run;
} DailyAttempt;

typedef struct {
    AccountId account;

    Optional rank; /* of the player's best on the board */
    bool personal_best;
} SavedRacer;

/* Saving one twice is harmless. */
typedef struct {
    Replay replay; /* the job's `bytes` are its journal */
    Leaderboard board;
    SavedRacer *racers;
    Splits splits;
    uint32_t par_ms;
    Date secret_until;
    bool is_private;
    bool was_paused;
} SavedGame;

typedef enum {
    MARK_BAN,
    MARK_BAN_ADDRESS,
    MARK_MUTE,
    MARK_ORGANISER,
    MARK_ADMIN,
    MARK_KINDS
} MarkKind;
extern const char *const MARK_NAMES[MARK_KINDS];

typedef struct {
    MarkKind kind;
    const char *subject; /* a name's key, or an address */
    const char *shown;
    Date until; /* 0 for ever */
    const char *reason;
} Mark;

Mark mark_copy(const Mark *mark, Pool *pool);

typedef struct {
    const char *actor;
    bool by_token;
    const char *address;
    const char *action;
    const char *target;
    const char *detail;
} AuditEntry;

typedef enum { CHANGE_NOTHING, PUT_MARK, REMOVE_MARK, RESET_IDENTITY } ActionChange;

/* One of the host's actions, and its entry in the audit log: both or neither. */
typedef struct {
    AuditEntry entry;
    const char *needs_account; /* a name's key; if nobody has claimed it, the job is refused */
    ActionChange change;
    Mark mark;
    const uint8_t *invitation_hash;
} SavedAction;

/* What is kept in the place of an invitation's code. */
const uint8_t *secret_hash(const char *secret, Pool *pool);

typedef struct {
    const uint8_t *bytes;
    size_t length;
} Blob;

typedef struct {
    Blob body;
    const char *run; /* NULL unless it has a replay */
    Blob replay;
} StoredFact;

StoredFact stored_fact_copy(const StoredFact *fact, Pool *pool);

typedef struct {
    const char *id;
    const char *secret;
    const char *owner;
    Blob plan;
    const Blob *facts;
    size_t fact_count;
} StoredEvent;

typedef struct {
    const char *name;
    const char *name_key;
    const char *code;
    const uint8_t *code_hash;

    bool is_reserved; /* or else the name was claimed already */
} Invitation;

/* Further facts of an event. Saving one twice is harmless. */
typedef struct {
    StoredEvent stored; /* only its ID, except for a new event */
    SlotId slot;
    uint32_t first_fact;
    const StoredFact *facts;
    uint32_t fact_count;
    bool is_closed;

    /* For a new event. */
    AuditEntry entry;
    Invitation *invitations;
    uint32_t invitation_count;
} SavedEvent;

typedef struct {
    const Mark *marks;
    size_t mark_count;
    const StoredEvent *events; /* the oldest first */
    size_t event_count;
} Loaded;

/* The job's `reply` is the answer. */
typedef struct {
    AccountId asker;
    const char *name_key; /* whom it is about; NULL for the asker */
    Leaderboard board;
    const char *run;
    const char *event;
    uint32_t offset;
    uint32_t skip;
    uint32_t limit;
    bool bests;
    Optional round; /* set for a trial under way, which also wants ghosts */
} Query;

typedef enum {
    STORE_SIGN_IN,
    STORE_NOTE_DAILY_ATTEMPT,
    STORE_SAVE_GAME,
    STORE_READ_BOARD,
    STORE_LIST_BOARDS,
    STORE_READ_HISTORY,
    STORE_READ_REPLAY,
    STORE_READ_TARGETS,
    STORE_LOAD,
    STORE_RECORD_ACTION,
    STORE_READ_AUDIT,
    STORE_SAVE_EVENT,
    STORE_READ_EVENT_LOG,
    STORE_BACK_UP, /* the one kind that others may overtake */
    STORE_JOB_KINDS
} StoreJobKind;

struct Server;

typedef struct StoreJob {
    struct StoreJob *next;
    StoreJobKind kind;
    Date now;
    Pool pool; /* owns all that the job points to */
    Buffer bytes;
    union {
        SignIn sign_in;
        DailyAttempt daily_attempt;
        SavedGame game;
        SavedAction action;
        SavedEvent event;
        Loaded loaded;
        Query query;
    };

    ErrorCode refusal; /* ERROR_NONE if the job was done */
    Problem problem;
    Message reply;

    /* The core's own. */
    void (*finish)(struct Server *server, struct StoreJob *job);
    SlotId owner;
    MessageType request;
} StoreJob;

StoreJob *store_job_new(StoreJobKind kind, Date now);
void store_job_free(StoreJob *job);

/* First in, first out. All zeroes is an empty queue. */
typedef struct {
    StoreJob *first, *last;
} StoreQueue;

void store_queue_add(StoreQueue *queue, StoreJob *job);

/* Moves all of `more` to the end. */
void store_queue_join(StoreQueue *queue, StoreQueue *more);

/* NULL when it is empty. */
StoreJob *store_queue_take(StoreQueue *queue);
