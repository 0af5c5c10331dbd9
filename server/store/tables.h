/* What the store's files share: one function for each kind of job, and a few for each other. */
#pragma once

#include "server/store/sql.h"
#include "server/store/store.h"

struct Store {
    Sql sql;
    char *path;
    StoreConfig config;
    ServerRecords records;
};

/* A job may be run again after a failure, so it changes nothing that it reads. */
typedef void StoreTask(Store *store, StoreJob *job);

StoreTask accounts_sign_in, daily_note_attempt, games_save, games_read_replay, boards_read,
    boards_list, history_read, trials_read_targets, actions_load, actions_record,
    actions_read_audit, events_save, events_read_log;

void audit_add(Sql *sql, const AuditEntry *entry, Date now);
void events_load(Sql *sql, Loaded *loaded, Pool *pool);

/* Whom the query is about, with their name if it is wanted; 0 for a guest or an unclaimed name. */
AccountId accounts_subject(Sql *sql, StoreJob *job, const char **name);

/* The same, refusing the job if there is nobody. */
AccountId accounts_need_subject(Sql *sql, StoreJob *job, const char **name);

/* Notes the attempt too, in case the disk failed when it began. */
bool daily_is_first_attempt(Sql *sql, const DailyAttempt *attempt);

/* One time for a leaderboard. */
typedef struct {
    const Leaderboard *board;
    bool listed;
    AccountId player, partner;
    int64_t game;
    uint32_t time_ms;
} Contender;

/* Keeps the time if it is the player's best, and tells the racer how their best stands. */
void boards_enter(Sql *sql, Contender contender, SavedRacer *racer);

/* 0 for a board that nobody is on. */
int64_t boards_find(Sql *sql, const Leaderboard *board);

/* From 1, shared by equal times. */
uint32_t boards_place_of(Sql *sql, int64_t board, uint32_t time_ms);

/* Of the board with this key. The options live in the pool. */
BoardOptions boards_describe(const char *key, Pool *pool);

/* Counts the attempt, and keeps what was best in it. Returns whether that was the whole run. */
bool trials_note(Sql *sql, AccountId account, const Leaderboard *board, int64_t game,
                 const SavedGame *kept);
