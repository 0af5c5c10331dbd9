/* Private to the store: one function for each kind of job, and the helpers that they share. */
#pragma once

#include "server/store/sql.h"
#include "server/store/store.h"
#include "server/store/transactions.h"

/* The jobs that wait for PostgreSQL to come back. */
typedef struct {
    StoreQueue jobs;
    const StoreJob *in_doubt; /* the first, if the answer to its commit was lost */
    uint32_t failed_tries;    /* of the first */
    bool is_stopping;
    uint32_t lost; /* since it began to stop */
} Held;

struct Store {
    Sql sql;
    Transactions transactions;
    Held held;
    char *path;      /* NULL for PostgreSQL */
    const char *vfs; /* SQLite's way to the file; NULL for the usual one */
    StoreConfig config;
    ServerRecords records;
    ServerId self;       /* NO_SERVER until it has joined a cluster */
    uint64_t renewed_ns; /* when it last renewed its lease ahead of a job */
    int64_t date_offset; /* from this machine's date to the database's, in milliseconds */
    struct {
        Token run;
        Buffer file;
    } download; /* the long replay that is being read in pieces */
};

Store *store_new(const StoreConfig *config);

/* Reads the server's ID and secret, which it makes for a new database. */
bool store_load_records(Store *store);

/* A job may be run again after a failure, so a task must not change the job's inputs. */
typedef void StoreTask(Store *store, StoreJob *job);

StoreTask accounts_sign_in, accounts_find_names, daily_note_attempt, games_save, games_read_replay,
    boards_read, boards_list, history_read, trials_read_targets, actions_load, actions_record,
    audit_read, events_save, events_read_log, stats_read;

StoreTask rooms_save, daily_forget_attempt;
void rooms_load(Sql *sql, Loaded *loaded, Pool *pool);

/* Loads the rooms of one adoption, with their dates moved back by `date_offset`. */
const StoredRoom *rooms_load_adopted(Sql *sql, const Sync *sync, int64_t date_offset, Pool *pool);

/* Loads the rules and the former names. */
void actions_load_names(Sql *sql, Loaded *loaded, Pool *pool);

/* Reads five columns of the table `marks`. Returns false for a kind that it does not know. */
bool actions_read_rule(Rows rows, int first_column, AccessRule *rule, Pool *pool);

/* Takes back what a sign-in that failed had granted. */
void accounts_undo_sign_in(SignIn *asked);

StoreTask keys_add_link_code;

/* Whether the key was linked to the account before, or is now, by the job's code. */
bool keys_admit(Store *store, const StoreJob *job);
void keys_unlink_all(Sql *sql, const char *name_key);

void recent_add(Sql *sql, int64_t game, const SavedGame *saved);

StoreTask recent_read, ghosts_find, ratings_look_up, ratings_read_ladder, ratings_read_history;

/* Moves the ratings of a rated game's racers, unless it has counted already, and fills in their
 * changes. */
void ratings_count_game(Sql *sql, SavedGame *saved);

void audit_add(Sql *sql, const AuditEntry *entry, Date now);
void events_load(Sql *sql, Loaded *loaded, Pool *pool);

/* Finds the player that a query is about. Returns 0 for a guest or an unclaimed name. `name` may be
 * NULL. */
AccountId accounts_subject(Sql *sql, StoreJob *job, const char **name);

/* The same, refusing the job if there is nobody. */
AccountId accounts_need_subject(Sql *sql, StoreJob *job, const char **name);

/* It also records the attempt, in case the disk failed when the attempt began. */
bool daily_is_first_attempt(Sql *sql, const DailyAttempt *attempt);

DailyStreak streaks_read(Sql *sql, AccountId player, Date now, Pool *pool);

/* What playing a saved game's inputs again shows about one racer. */
typedef struct {
    Optional wrong_turns_ms, hesitations_ms; /* set for a finisher */
    Splits splits;
    RunFlags flags;
} RunAnalysis;

/* Fills in one for each racer, or leaves them as they are if the replay does not verify. */
void analysis_of_game(Sql *sql, int64_t game, RunAnalysis found[MAX_RACERS]);

/* Returns NULL if there is no flag. */
static inline const char *flags_in_words(RunFlags flags, Pool *pool) {
    return flags ? pool_text(pool, run_flags_explain(flags).text) : NULL;
}

/* Finds a player by the key of their name, or of a name that they had. Returns 0 for nobody. `name`
 * may be NULL; otherwise it gets their current name. */
AccountId accounts_find(Sql *sql, const char *name_key, const char **name, Pool *pool);

/* Saves a rating for the ladder. One that rests on no game is taken off it. */
void ratings_put(Sql *sql, AccountId player, bool bots, Rating rating);

/* One time for a leaderboard. */
typedef struct {
    const Leaderboard *board;
    bool listed;
    AccountId player, partner;
    int64_t game;
    uint32_t time_ms;
} BoardEntry;

/* Returns the ID of the entry's leaderboard, which it makes if need be. */
int64_t boards_open(Sql *sql, BoardEntry entry);

/* Keeps the time if it is the player's best. It reads neither `board` nor `listed` of the entry. */
void boards_put(Sql *sql, int64_t board, BoardEntry entry);

/* Fills in the rank of the player's best, and whether that is this entry. */
void boards_rank(Sql *sql, int64_t board, BoardEntry entry, SavedRacer *racer);

/* Does those two for a time that was just set, unless the racer `is_held`. */
void boards_enter(Sql *sql, int64_t board, BoardEntry entry, SavedRacer *racer);

/* A condition on a row of the table `boards`. */
#define IS_SINGLE_RUNS "key NOT LIKE 'solo average %'"

/* A column for a row of the table `bests`. */
#define BEST_IS_OVER_SSH              \
    "(SELECT max(over_ssh) FROM runs" \
    " WHERE runs.player IN (bests.player, bests.partner) AND runs.game = bests.game)"

/* Enters an average whose runs were on `board`, and keeps them if it is the player's best. */
void averages_enter(Sql *sql, Leaderboard board, AccountId player, int64_t game,
                    SavedAverage *average);

/* Fills in the rank of an average that was entered before. */
void averages_recall(Sql *sql, Leaderboard board, AccountId player, int64_t game,
                     SavedAverage *average);

/* Gives a set's row on an average's board its five runs, if it has a row. */
void averages_add_runs(Sql *sql, AccountId player, int64_t last_game);

/* Returns 0 for a leaderboard that nobody is on. */
int64_t boards_find(Sql *sql, const Leaderboard *board);

/* Places count from 1, and equal times share one. */
uint32_t boards_place_of(Sql *sql, int64_t board, uint32_t time_ms);

/* Describes the leaderboard with this key. The result points into the pool. */
BoardOptions boards_describe(const char *key, Pool *pool);

/* Counts the attempt, and keeps its best segments. Returns whether it is a personal best. */
bool trials_record(Sql *sql, AccountId account, const Leaderboard *board, int64_t game,
                   const SavedGame *saved);

/* Has the player's splits worked out again when next read: those that this game counts for, or with
 * 0 all of them. */
void trials_mark_stale(Sql *sql, AccountId account, int64_t game);
