/* Private to the store: the jobs of moderation, and the helpers that they share. */
#pragma once

#include "server/store/tables.h"

/* SQLite uses a partial index only for a condition that is written just as the index's is. */
#define NOT_ZERO POSTGRES(" != 0")
#define STRUCK_RUNS "runs" INDEXED_BY("struck_runs") " WHERE struck" NOT_ZERO
#define FLAGGED_RUNS \
    "runs" INDEXED_BY("flagged_runs") " WHERE flags" NOT_ZERO " AND NOT struck" NOT_ZERO

StoreTask strikes_judge, strikes_read, rerating_continue, renaming_rename, review_file_report,
    review_dismiss, review_read;

/* Puts the player's best times that still count on their boards, and takes struck ones off. */
void next_best_settle(Sql *sql, AccountId player);

/* Call before a flagged run or set is entered on `board`. It keeps what a moderator's decision will
 * need: the row that may be displaced, and the game or set itself if it is held. */
void keeping_note_flagged(Sql *sql, AccountId player, int64_t game, int64_t board);

/* Call after a decision. It keeps the player's struck and held runs, and lets go of the rest. */
void keeping_settle(Sql *sql, AccountId player);

/* Has the ratings worked out again from this row of the ledger on. */
void rerating_begin(Sql *sql, int64_t first_row);

/* Does a small part of that work, and returns whether more is left. */
bool rerating_step(Sql *sql);

void renaming_load(Sql *sql, Loaded *loaded, Pool *pool);

/* Adds new names, strikes and flags to the first piece of a replay. */
void notes_add(Sql *sql, ReplayPiece *piece, Pool *pool);

/* These refuse the job if there is no such thing, and return 0. */
int64_t moderation_need_game(Sql *sql, StoreJob *job, const char *run);
AccountId moderation_need_player(Sql *sql, StoreJob *job, const char **name);

PRINTF_LIKE(3, 4) void moderation_refuse(StoreJob *job, ErrorCode code, const char *format, ...);

/* Makes the sentence the job's reply. */
PRINTF_LIKE(2, 3) void moderation_answer(StoreJob *job, const char *format, ...);
