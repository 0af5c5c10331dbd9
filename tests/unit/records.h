/* A real store, and short ways to give it jobs. */
#pragma once

#include "server/store/tables.h"

enum { SOME_DAY = 20000 * SECONDS_IN_A_DAY };

/* If this variable has a URL, stores are in that PostgreSQL database. Otherwise they are in memory.
 */
#define RECORDS_DATABASE "MAZERACE_TEST_DATABASE"

/* An empty store. Pair with store_close. */
Store *records_open(uint64_t keep_bytes);

/* In PostgreSQL, another server's connection to the last one. */
Store *records_open_again(uint64_t keep_bytes);

/* The running total of the games that may be dropped. */
int64_t records_loose_bytes(Store *store);

/* Runs one job by itself, and returns it. Whoever is given a job frees it. */
StoreJob *records_run(Store *store, StoreJob *job);

/* Claims "p1", "p2" and so on, whose accounts are those numbers. */
void records_add_players(Store *store, uint32_t count);

/* One racer's part in a game. A time of 0 is a forfeit. */
typedef struct {
    AccountId account;
    uint32_t time_ms;
    bool bot;
} Part;

Leaderboard records_board(ModeId mode);
Token records_run_id(uint32_t number);

/* A job to save a ranked game, whose run ID is that of its number. */
StoreJob *records_game(uint32_t number, Leaderboard board, const Part *parts, uint32_t count);

/* Runs a query at noon of SOME_DAY. Its limit defaults to a page. */
StoreJob *records_ask(Store *store, StoreJobKind kind, Query query);

bool records_have_run(Store *store, const char *run);

/* Holds all that the triggers keep count of against a recount. */
void records_audit(Store *store);
