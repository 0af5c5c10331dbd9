/* A store job is one thing that the core asks of the database, with room for the answer. Jobs run
 * in the order in which they were queued, so a read sees every write before it. In each struct, the
 * members after a blank line are the answer. */
#pragma once

#include "base/pool.h"
#include "base/slots.h"
#include "game/rating.h"
#include "protocol/messages.h"
#include "protocol/replay.h"

/* Identifies a claimed name. A guest has 0. */
typedef int64_t AccountId;

typedef enum {
    NAME_UNKNOWN,
    NAME_FREE,
    NAME_OWN,
    NAME_TAKEN,
    NAME_RESERVED,
    NAME_RETIRED
} NameStatus;

typedef struct {
    const char *name;
    const char *name_key;
    const uint8_t *key_hash;        /* NULL for a guest */
    const uint8_t *invitation_hash; /* or NULL; a link code is given in the same way */
    bool may_claim;

    NameStatus status; /* set even if the claim failed */
    AccountId account;
    const char *claimed_as;
    bool was_claimed; /* by this job */
    bool is_former;   /* The name is one that its owner had before a rename. */
} SignIn;

/* A code that lets one more key sign in under a name. It replaces the name's last one. */
typedef struct {
    AccountId account;
    const uint8_t *code_hash;
    Date expires;
} NewLinkCode;

/* Asks which of some names are claimed. */
typedef struct {
    const char **keys;
    size_t count;

    bool *is_claimed;
} NameSearch;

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
    bool is_record; /* It is now alone at the top of a board that the public follows, with no flag.
                     */
    RatingChange rating;
    RunFlags flags;
    bool is_held;
} SavedRacer;

/* The set of five that a game completes. */
typedef struct {
    AverageRun runs[AVERAGE_RUNS];
    uint32_t time_ms;

    SavedRacer racer;
} SavedAverage;

/* A game that is over. Saving it twice is harmless. */
typedef struct {
    Replay replay; /* the job's `bytes` are its journal */
    Leaderboard board;
    SavedRacer *racers;
    Splits splits;
    uint32_t par_ms;
    Date secret_until;
    bool is_private;
    bool was_paused;
    SavedAverage *average; /* or NULL */
    bool is_rated;
    bool holds_flagged; /* A flagged run stays off the boards until it is approved. */

    const char *why_unrated; /* a static text, if a rated game did not count */
} SavedGame;

typedef struct {
    AccountId player;
    bool is_bot;

    Rating rating;
} RatingLookup;

/* Ghosts come from people's races and time trials under a quick race's rules. */
#define GHOST_RACE_BOARD "race preset normal 80 0 400 people"
enum { MOST_STAND_INS = 3 };

typedef struct {
    const char *name;
    const Step *steps;
    uint32_t step_count;
} StoredGhost;

/* Asks for others' runs near a player's level, all on one maze that the player has not played. */
typedef struct {
    AccountId player;

    uint32_t level_ms; /* the player's usual time; 0 for a newcomer */
    const char *maze;  /* NULL if there is no ghost */
    StoredGhost ghosts[MOST_STAND_INS];
    uint32_t ghost_count;
} GhostSearch;

typedef enum {
    ACCESS_BAN,
    ACCESS_BAN_ADDRESS,
    ACCESS_MUTE,
    ACCESS_ORGANISER,
    ACCESS_ADMIN,
    ACCESS_MODERATOR,
    ACCESS_KINDS
} AccessKind;
extern const char *const ACCESS_NAMES[ACCESS_KINDS];

/* A ban, a mute or a granted role. */
typedef struct {
    AccessKind kind;
    const char *subject; /* a name's key, or an address */
    const char *shown;
    Date until; /* 0 for ever */
    const char *reason;
} AccessRule;

AccessRule access_rule_copy(const AccessRule *rule, Pool *pool);

typedef struct {
    const char *actor;
    bool by_token;
    const char *address;
    const char *action;
    const char *target;
    const char *detail;
} AuditEntry;

typedef enum { CHANGE_NOTHING, PUT_RULE, REMOVE_RULE, RESET_IDENTITY } ActionChange;

/* An admin's action. The change and its entry in the audit log are saved in one transaction. */
typedef struct {
    AuditEntry entry;
    const char *needs_account; /* a name's key; if nobody has claimed it, the job is refused */
    ActionChange change;
    AccessRule rule;
    const uint8_t *invitation_hash;
} SavedAction;

typedef enum { DECISION_STRIKE, DECISION_RESTORE, DECISION_APPROVE } Decision;

/* A moderator's action. It is saved with its entry in the audit log, and the store puts what came
 * of it in the job's `reply`. */
typedef struct {
    AuditEntry entry;
    Decision decision;
    const char *run;      /* NULL for all of the name's */
    const char *name_key; /* NULL for everyone in the run */
    const char *name;     /* as it was typed */
    const char *reason;
    AccountId barred; /* a moderator, who may not rule in their own favour; or 0 */
    const char *new_name, *new_key;
    uint32_t report;

    const char *old_name; /* of a rename, as it was claimed */
    bool is_rerating;     /* More of the ledger is left for STORE_RERATE. */
} Moderation;

/* A player's report of a run, or else of a name. */
typedef struct {
    const char *run;
    const char *name, *name_key;
    bool is_name_in_use; /* so it need not be claimed */
    const char *reason;
    const char *sender, *sender_name;
} SavedReport;

typedef struct {
    const char *name, *current;
} FormerName;

/* An invitation's code is stored only as this hash. */
const uint8_t *secret_hash(const char *secret, Pool *pool);

typedef struct {
    Blob body;
    const char *run; /* NULL unless it has a replay */
    Blob replay;
} StoredFact;

StoredFact stored_fact_copy(const StoredFact *fact, Pool *pool);

/* Identifies one process of a cluster. A server that starts again gets a new one. */
typedef int64_t ServerId;
enum { NO_SERVER = 0, BETWEEN_SERVERS = -1 };

typedef struct {
    const char *id;
    const char *secret;
    const char *owner;
    Blob plan;
    const Blob *facts;
    size_t fact_count;
    uint32_t first_fact; /* These two are for a cluster, which reads only the new facts. */
    ServerId server;
} StoredEvent;

typedef struct {
    const char *name;
    const char *name_key;
    const char *code;
    const uint8_t *code_hash;

    bool is_reserved; /* false if someone had already claimed the name */
} Invitation;

/* Further facts of an event. Saving one twice is harmless. */
typedef struct {
    StoredEvent stored; /* only its ID, except for a new event */
    SlotId slot;
    uint32_t first_fact;
    const StoredFact *facts;
    uint32_t fact_count;
    bool is_closed;
    bool is_deleted;

    AuditEntry entry; /* for an event that is new, or deleted */
    Invitation *invitations;
    uint32_t invitation_count;
} SavedEvent;

/* A moment by the clock of one process, and by the date. */
typedef struct {
    Millis clock;
    uint64_t date_ms;
} Moment;

/* An open room, as server/core/recovery encodes it. */
typedef struct StoredRoom {
    struct StoredRoom *next;
    const char *code;
    const char *run; /* NULL if it has no round */
    Blob state;      /* empty if it has not changed; with `is_closed`, unused */
    Blob piece;      /* what its round has added; may be empty */
    bool is_closed;
    SlotId id;         /* The store ignores these two. */
    uint32_t round_ms; /* the round's clock when it was described */

    /* In a cluster, these go with the state. */
    const char *event;
    const char *keys; /* the words by which other servers find it */
    Blob listing;     /* empty for a private room */

    /* These are only loaded. */
    Moment written;
    Moment complete; /* of its server's last complete save */
    const Blob *pieces;
    size_t piece_count;
    bool game_is_saved;
} StoredRoom;

typedef struct {
    StoredRoom *first;
    Moment now;
    bool is_complete; /* Every other room is, as of now, just as the store has it. */
    bool replaces_all;
    bool ends_adoption; /* It replaces the rooms of every earlier adoption. */
    bool drops_old_pieces;
    uint32_t adoption; /* as in Sync. `replaces_all` spares those rooms, which are yet to open. */
    uint32_t failures; /* The store ignores it. */
} SavedRooms;

typedef struct {
    const AccessRule *rules;
    size_t rule_count;
    const StoredEvent *events; /* the oldest first */
    size_t event_count;
    const FormerName *former_names;
    size_t former_name_count;
    bool is_rerating;
    const StoredRoom *rooms;
} Loaded;

/* These numbers are stored. */
typedef enum {
    NOTICE_NONE,
    NOTICE_RULE, /* `text` is the kind of the rule */
    NOTICE_ANNOUNCEMENT,
    NOTICE_KICK,          /* of a name's key, and why */
    NOTICE_RENAME,        /* the old name, and the new */
    NOTICE_LOBBY_LINE,    /* a name, and what they said */
    NOTICE_EVENT_DELETED, /* its ID */
} NoticeKind;

/* Something that the other servers of a cluster must act on. */
typedef struct ServerNotice {
    NoticeKind kind;
    const char *subject, *text;

    bool is_own;
    const AccessRule *rule; /* as it is by now; NULL if it has been lifted */
    const struct ServerNotice *next;
} ServerNotice;

typedef struct {
    ServerId id;
    uint32_t silent_ms;
    Blob status, online;
} StoredServer;

/* A server's regular exchange with its cluster: it renews its lease, takes over what others have
 * left, and reads what has changed. A list of words has spaces between them. */
typedef struct {
    const char *address;
    const char *identity; /* the same for a server that starts again in the same place */
    const char *since;    /* the last answer's `cursor`; NULL to join, and read everything */
    Blob status;
    Blob online;       /* empty if it has not changed */
    uint32_t adoption; /* numbers the rooms taken over, so that a lost answer can be given again */
    uint32_t most_adopted;
    const char *new_codes; /* for rooms to come */
    const char *keys;      /* of rooms to find, or IDs of events */
    uint32_t key_count;
    uint32_t most_listings; /* With 0, the servers come without `online`. */

    ServerId self;
    const char *cursor;
    const StoredServer *servers; /* the oldest first */
    size_t server_count;
    const char *reserved_codes;
    ServerId *owners; /* one for each key */
    const ServerNotice *notices;
    const Blob *listings; /* of the others' public rooms */
    size_t listing_count;
    Loaded loaded;
} Sync;

typedef struct {
    HistoryRow row;    /* It lacks its status, and may lack its par. */
    const char *racer; /* the name in its replay, which a rename does not change */
} PastEventRun;

/* A request to read. The store puts the answer in the job's `reply`. */
typedef struct {
    AccountId asker;

    const char *name_key; /* the player that it is about; NULL for the asker */
    Leaderboard board;
    const char *run;
    const char *event;
    uint32_t offset;
    uint32_t skip;
    uint32_t limit;
    bool bests;
    bool averages; /* A list leaves their boards out, unless this is set. */
    bool folds;
    uint32_t edition; /* of the asker's client */
    bool is_referee;  /* and so may have a replay before its event closes */
    Optional round;   /* set for a trial under way, which also wants ghosts */
    /* For a history: the player's runs in events, the latest first. The list stops after the last
     * that could be on the page. */
    const PastEventRun *event_runs;
    uint32_t event_run_count, event_run_total;
} Query;

typedef enum {
    STORE_SIGN_IN,
    STORE_ADD_LINK_CODE,
    STORE_NOTE_DAILY_ATTEMPT,
    STORE_FORGET_DAILY_ATTEMPT,
    STORE_SAVE_GAME,
    STORE_SAVE_ROOMS,
    STORE_READ_BOARD,
    STORE_LIST_BOARDS,
    STORE_READ_HISTORY,
    STORE_READ_STATS,
    STORE_READ_REPLAY,
    STORE_READ_TARGETS,
    STORE_READ_RECENT,
    STORE_FIND_GHOSTS,
    STORE_READ_RATING,
    STORE_READ_LADDER,
    STORE_READ_RATING_HISTORY,
    STORE_LOAD,
    STORE_FIND_NAMES,
    STORE_RECORD_ACTION,
    STORE_READ_AUDIT,
    STORE_JUDGE_RUNS,
    STORE_RERATE,
    STORE_RENAME,
    STORE_FILE_REPORT,
    STORE_DISMISS_REPORT,
    STORE_READ_REVIEW,
    STORE_READ_STRIKES,
    STORE_SAVE_EVENT,
    STORE_READ_EVENT_LOG,
    STORE_SYNC,
    STORE_SEND_NOTICE,
    STORE_LEAVE_CLUSTER,
    STORE_BACK_UP, /* Other jobs may overtake this kind, and no other. */
    STORE_JOB_KINDS
} StoreJobKind;

typedef struct StoreJob StoreJob;

/* What the core does with a job that has come back. */
typedef struct {
    void (*on_done)(void *context, StoreJob *job);
    void *context;
    SlotId owner; /* the peer or room that waits for the job; it may be gone by then */
} StoreCallback;

#define NO_CALLBACK ((StoreCallback){0})

struct StoreJob {
    struct StoreJob *next;
    StoreJobKind kind;
    Date now;
    Pool pool; /* owns all that the job points to */
    Buffer bytes;
    union {
        SignIn sign_in;
        NewLinkCode link_code;
        DailyAttempt daily_attempt;
        SavedGame game;
        SavedRooms rooms;
        RatingLookup rating;
        GhostSearch ghosts;
        SavedAction action;
        Moderation moderation;
        SavedReport report;
        SavedEvent event;
        NameSearch names;
        Loaded loaded;
        Query query;
        Sync sync;
    };
    ServerNotice notice; /* In a cluster, it is saved with a job that succeeds. */

    ErrorCode refusal; /* ERROR_NONE if the job was done */
    Problem problem;
    Message reply;

    /* The store ignores these two. */
    StoreCallback callback;
    MessageType request;
};

StoreJob *store_job_new(StoreJobKind kind, Date now);
void store_job_free(StoreJob *job);

void store_job_add_notice(StoreJob *job, NoticeKind kind, const char *subject, const char *text);

/* Moves the job's `bytes` to its pool. */
Blob store_job_take_bytes(StoreJob *job);

/* The outcome of such a job shows whether the database can be written. */
static inline bool store_job_always_writes(const StoreJob *job) {
    return job->kind == STORE_NOTE_DAILY_ATTEMPT || job->kind == STORE_SAVE_GAME ||
           job->kind == STORE_RECORD_ACTION || job->kind == STORE_SAVE_EVENT;
}

/* First in, first out. All zeroes is an empty queue. */
typedef struct {
    StoreJob *first, *last;
} StoreQueue;

void store_queue_add(StoreQueue *queue, StoreJob *job);

/* Moves all of `more` to the end. */
void store_queue_join(StoreQueue *queue, StoreQueue *more);

/* NULL when it is empty. */
StoreJob *store_queue_take(StoreQueue *queue);
