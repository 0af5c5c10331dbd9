/* What the core asks of the store, and what comes back. Nothing here knows SQL. Jobs are run in the
 * order in which they were asked for, so a read sees every write before it. */
#pragma once

#include "base/pool.h"
#include "base/slots.h"
#include "protocol/messages.h"
#include "protocol/replay.h"

/* Of a claimed name. 0 is a guest. */
typedef int64_t AccountId;

typedef enum { NAME_UNKNOWN, NAME_FREE, NAME_OWN, NAME_TAKEN } NameStanding;

typedef struct {
    const char *name;
    const char *name_key;
    const uint8_t *key_hash; /* NULL for a guest */
    bool may_claim;

    NameStanding standing; /* still told when only the claim failed */
    AccountId account;
    const char *claimed_as;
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
} KeptRacer;

/* Saving one twice is harmless. */
typedef struct {
    Replay replay; /* the job's `bytes` are its journal */
    Leaderboard board;
    KeptRacer *racers;
    Splits splits;
    uint32_t par_ms;
    Date secret_until;
    bool is_private;
    bool was_paused;
} KeptGame;

/* The job's `reply` is the answer. */
typedef struct {
    AccountId asker;
    const char *name_key; /* whom it is about; NULL for the asker */
    Leaderboard board;
    const char *run;
    uint32_t offset;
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
        KeptGame game;
        Query query;
    };

    const char *refusal; /* an error's code, or NULL if the job was done */
    Problem problem;
    Message reply;

    /* The core's own. */
    void (*finish)(struct Server *server, struct StoreJob *job);
    SlotId owner;
    MessageType request;
} StoreJob;

/* The refusal of a job that the disk let down. */
extern const char STORE_FAILED[];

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
