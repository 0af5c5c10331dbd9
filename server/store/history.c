/* A player's games, newest first, and their bests. Other people see a private room's game only if
 * it is on a listed leaderboard. */
#include <string.h>

#include "base/text.h"
#include "protocol/event_run.h"
#include "server/store/tables.h"

#define GAME_COLUMNS \
    "SELECT run, date, CASE WHEN secret_until <= ?3 THEN maze END, par_ms, time_ms, "

#define OWN_BESTS                                                                \
    " FROM (SELECT * FROM bests WHERE player = ?1 UNION ALL"                     \
    "  SELECT * FROM bests WHERE partner = ?1 AND partner != 0) bests" THEN_JOIN \
    "boards ON boards.id = board" THEN_JOIN "games ON games.id = game"           \
    " WHERE (listed OR ?2) AND (?4 OR " IS_SINGLE_RUNS ")"

static HistoryRow read_row(Rows rows, Pool *pool) {
    return (HistoryRow){
        .run = row_text(rows, 0, pool),
        .date = row_u32(rows, 1),
        .maze = row_text(rows, 2, pool),
        .par_ms = row_u32(rows, 3),
        .time_ms = row_optional(rows, 4),
        .board = boards_describe(row_text(rows, 5, pool), pool),
        .out_of = row_u32(rows, 6),
    };
}

#define RUN_COLUMNS GAME_COLUMNS "board_key, racers, place, ranked, status, over_ssh, held, struck"

static HistoryRow read_run(Rows rows, StoreJob *job) {
    HistoryRow row = read_row(rows, &job->pool);
    row.place = row_optional(rows, 7);
    row.struck = only_if(row_u32(rows, 12));
    row.held = only_if(row_u32(rows, 11) && !row.struck.value);
    row.ranked = row_u32(rows, 8) && !row.held.value && !row.struck.value;
    row.over_ssh = only_if(row_u32(rows, 10));
    int status = text_find(row_borrow_text(rows, 9), RACER_STATUS_NAMES, RACER_STATUS_COUNT,
                           sizeof RACER_STATUS_NAMES[0]);
    row.status = status < 0 ? RACER_LEFT : (uint32_t)status;
    /* A client from before the ruins would refuse the whole page for a word that it does not know.
     */
    if (row.status == RACER_LOST && job->query.edition == 0)
        row.status = RACER_FORFEITED;
    return row;
}

static void read_games(Sql *sql, AccountId player, StoreJob *job, HistoryRow *found) {
    History *history = &job->reply.history;
    bool is_own = player == job->query.asker;
    history->total = (uint32_t)sql_number(
        sql, "SELECT count(*) FROM runs WHERE player = ? AND (NOT private OR ?)", "if", player,
        is_own);
    Rows rows =
        sql_query(sql,
                  RUN_COLUMNS " FROM (SELECT * FROM runs WHERE player = ?1 AND (NOT private OR ?2)"
                              "  ORDER BY game DESC, racer DESC LIMIT ?4 OFFSET ?5) page" THEN_JOIN
                              "games ON id = game ORDER BY game DESC, racer DESC",
                  "ifuuu", player, is_own, job->now, job->query.limit, history->offset);
    while (sql_next(sql, rows))
        found[history->rows_count++] = read_run(rows, job);
}

static HistoryRow complete_event_run(Sql *sql, const PastEventRun *run, const History *page) {
    HistoryRow row = run->row;
    row.par_ms = row.par_ms ? row.par_ms : event_run_par_ms(&row, page);
    row.status = row.time_ms.set ? RACER_FINISHED : RACER_LEFT;
    if (row.time_ms.set)
        return row;
    Rows rows = sql_query(
        sql, "SELECT substr(replay, 1, CAST(? AS integer)) FROM event_facts WHERE run = ?", "us",
        (uint32_t)REPLAY_PIECE_BYTES, row.run);
    while (sql_next(sql, rows)) {
        Blob start = row_borrow_blob(rows, 0);
        row.status = event_run_status(start.bytes, start.length, run->racer);
    }
    return row;
}

/* Counts a row, and returns whether it is on the page. */
static bool count_row(StoreJob *job) {
    History *history = &job->reply.history;
    return history->total++ >= history->offset && history->rows_count < job->query.limit;
}

/* Adds the runs in events, from the `next` on, that began at `since` or later. */
static uint32_t add_event_runs(Sql *sql, StoreJob *job, HistoryRow *found, uint32_t next,
                               Date since) {
    History *history = &job->reply.history;
    const Query *query = &job->query;
    for (; next < query->event_run_count && query->event_runs[next].row.date >= since; next++) {
        if (count_row(job)) {
            found[history->rows_count] = complete_event_run(sql, &query->event_runs[next], history);
            history->rows_count++;
        }
    }
    return next;
}

/* Goes through all the games, to put the runs in events among them, or to fold them: time trials
 * that were given up one after another on a board then share the row of the latest. */
static void read_each_game(Sql *sql, AccountId player, StoreJob *job, HistoryRow *found) {
    History *history = &job->reply.history;
    const Query *query = &job->query;
    uint32_t games = query->event_run_total, next_event_run = 0;
    BoardText folding = {""}; /* the board of the run before, if it was given up */
    HistoryRow *row = NULL;   /* NULL outside the page */
    Rows runs = sql_query(sql,
                          "SELECT game, racer, CASE WHEN ?3 AND status = 'forfeited' AND"
                          "  board_key LIKE 'solo %' THEN board_key ELSE '' END,"
                          "  CASE WHEN ?4 THEN (SELECT date FROM games WHERE id = game) END"
                          " FROM runs WHERE player = ?1 AND (NOT private OR ?2)"
                          " ORDER BY game DESC, racer DESC",
                          "ifff", player, player == query->asker, query->folds, games > 0);
    for (; sql_next(sql, runs); games++) {
        next_event_run = add_event_runs(sql, job, found, next_event_run, row_u32(runs, 3));
        const char *board = row_borrow_text(runs, 2);
        if (board[0] && strcmp(board, folding.text) == 0) {
            if (row)
                row->folded = some(value_or(row->folded, 1) + 1);
            continue;
        }
        text_copy(folding.text, sizeof folding.text, board);
        row = NULL;
        if (!count_row(job))
            continue;
        Rows run = sql_query(sql,
                             RUN_COLUMNS " FROM runs" THEN_JOIN "games ON id = game"
                                         " WHERE player = ?1 AND game = ?2 AND racer = ?4",
                             "iiuu", player, row_i64(runs, 0), job->now, row_u32(runs, 1));
        while (sql_next(sql, run)) {
            row = &found[history->rows_count++];
            *row = read_run(run, job);
        }
    }
    add_event_runs(sql, job, found, next_event_run, 0);
    history->total += query->event_run_total - query->event_run_count;
    history->games = (Optional){query->folds, games};
}

static void read_bests(Sql *sql, AccountId player, StoreJob *job, HistoryRow *found) {
    History *history = &job->reply.history;
    bool is_own = player == job->query.asker;
    history->total = (uint32_t)sql_number(sql, "SELECT count(*)" OWN_BESTS, "ifuf", player, is_own,
                                          job->now, job->query.averages);
    Rows rows = sql_query(sql,
                          GAME_COLUMNS "key, entries, board, " BEST_IS_OVER_SSH OWN_BESTS
                                       " ORDER BY game DESC, board LIMIT ?5 OFFSET ?6",
                          "ifufuu", player, is_own, job->now, job->query.averages, job->query.limit,
                          history->offset);
    for (HistoryRow *row = found; sql_next(sql, rows); row++, history->rows_count++) {
        *row = read_row(rows, &job->pool);
        row->place = some(boards_place_of(sql, row_i64(rows, 7), row->time_ms.value));
        row->over_ssh = only_if(row_u32(rows, 8));
        row->ranked = true;
        row->status = RACER_FINISHED;
    }
}

void history_read(Store *store, StoreJob *job) {
    const char *name = NULL;
    AccountId player = accounts_need_subject(&store->sql, job, &name);
    if (!player)
        return;
    HistoryRow *found = POOL_ARRAY(&job->pool, job->query.limit, HistoryRow);
    job->reply = (Message){MSG_HISTORY,
                           .history = {name, job->query.bests, job->query.offset, .rows = found}};
    if (job->query.bests)
        read_bests(&store->sql, player, job, found);
    else if (job->query.folds || job->query.event_run_total > 0)
        read_each_game(&store->sql, player, job, found);
    else
        read_games(&store->sql, player, job, found);
}
