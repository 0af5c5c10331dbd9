/* What a player runs against in a time trial: their best splits and segments, and ghosts. */
#include "base/text.h"
#include "server/store/tables.h"

typedef struct {
    uint32_t attempts;
    int64_t best_game;
    Splits best;     /* empty until a run is finished */
    Splits segments; /* each a length, and not a time since go */
} TrialRow;

static Splits parse_times(const char *text) {
    Splits times = {0};
    while (text && times.count < MAX_SPLITS && text_read_number(&text, &times.ms[times.count])) {
        times.count++;
        text += *text == ' ';
    }
    return times;
}

static const char *format_times(const Splits *times, Buffer *text) {
    for (uint32_t i = 0; i < times->count; i++)
        buffer_printf(text, "%s%u", i ? " " : "", times->ms[i]);
    return buffer_text(text);
}

/* A run that was given up still counts for the segments that it completed. */
static void take_segments(TrialRow *trial, const Splits *splits) {
    for (uint32_t i = 0; i < splits->count; i++)
        if (i >= trial->segments.count || splits_segment(splits, i) < trial->segments.ms[i])
            trial->segments.ms[i] = splits_segment(splits, i);
    trial->segments.count = max_u32(trial->segments.count, splits->count);
}

/* First sight runs under the same rules count for their maze's splits too. This matches their keys.
 */
static BoardText first_sight_pattern(Leaderboard board) {
    board.kind = BOARD_FIRST_SIGHT;
    text_copy(board.subject, sizeof board.subject, "%");
    return leaderboard_key(&board);
}

/* Works the splits out again from the fastest runs that are left, among the games before `end`. */
static TrialRow rebuild(Sql *sql, AccountId account, const Leaderboard *board, int64_t end) {
    enum { MOST_RUNS = 20 };
    TrialRow trial = {0};
    Rows rows = sql_query(sql,
                          "SELECT game FROM runs WHERE player = ? AND game < ? AND struck = 0"
                          " AND time_ms IS NOT NULL AND (board_key = ? OR board_key LIKE ?"
                          "  AND game IN (SELECT id FROM games WHERE maze = ?))"
                          " ORDER BY time_ms, game LIMIT ?",
                          "iisssu", account, end, leaderboard_key(board).text,
                          first_sight_pattern(*board).text, board->subject, (uint32_t)MOST_RUNS);
    while (sql_next(sql, rows)) {
        RunAnalysis analyses[MAX_RACERS] = {0};
        analysis_of_game(sql, row_i64(rows, 0), analyses);
        take_segments(&trial, &analyses[0].splits);
        if (trial.best.count == 0) {
            trial.best = analyses[0].splits;
            trial.best_game = row_i64(rows, 0);
        }
    }
    return trial;
}

#define POSITION_IN SQLITE("instr") POSTGRES("strpos")

void trials_mark_stale(Sql *sql, AccountId account, int64_t game) {
    sql_send(sql,
             "UPDATE trials SET stale = true WHERE player = ?1 AND (?2 = 0 OR best_game = ?2"
             " OR board_key IN (SELECT board_key FROM runs WHERE player = ?1 AND game = ?2)"
             " OR " POSITION_IN "(board_key, (SELECT maze FROM games WHERE id = ?2)) > 0)",
             "ii", account, game);
}

/* `end` is the game that is being saved, or INT64_MAX. */
static TrialRow load(Sql *sql, AccountId account, const Leaderboard *board, int64_t end) {
    TrialRow trial = {0};
    Rows rows = sql_query(sql,
                          "SELECT attempts, best_game, best_splits, best_segments, stale"
                          " FROM trials"
                          " WHERE player = ? AND board_key = ?",
                          "is", account, leaderboard_key(board).text);
    while (sql_next(sql, rows)) {
        trial = row_u32(rows, 4)
                    ? rebuild(sql, account, board, end)
                    : (TrialRow){0, row_i64(rows, 1), parse_times(row_borrow_text(rows, 2)),
                                 parse_times(row_borrow_text(rows, 3))};
        trial.attempts = row_u32(rows, 0);
    }
    return trial;
}

bool trials_record(Sql *sql, AccountId account, const Leaderboard *board, int64_t game,
                   const SavedGame *saved) {
    TrialRow trial = load(sql, account, board, game);
    const Splits *splits = &saved->splits;
    take_segments(&trial, splits);

    Optional time_ms = saved->replay.players[0].time_ms;
    bool is_best = time_ms.set &&
                   (trial.best.count == 0 || time_ms.value < trial.best.ms[trial.best.count - 1]);
    /* A row with no finish is tied to its latest game, and is dropped with it. */
    if (is_best || trial.best.count == 0)
        trial.best_game = game;
    Buffer best = {0}, segments = {0};
    sql_send(
        sql,
        "INSERT INTO trials VALUES (?1, ?2, ?3, nullif(?4, 0), ?5, ?6, false)"
        " ON CONFLICT (player, board_key) DO UPDATE SET attempts = ?3, best_game = nullif(?4, 0),"
        " best_splits = ?5, best_segments = ?6, stale = false",
        "isuiss", account, leaderboard_key(board).text, trial.attempts + 1, trial.best_game,
        format_times(is_best ? splits : &trial.best, &best),
        format_times(&trial.segments, &segments));
    buffer_free(&best);
    buffer_free(&segments);
    return is_best;
}

/* Returns false if the replay has been dropped, or is too long to send. */
static bool read_ghost(Sql *sql, int64_t game, GhostInfo *ghost, Pool *pool) {
    Rows rows = sql_query(sql, "SELECT file FROM replays WHERE game = ? AND length(file) <= ?",
                          "iu", game, (uint32_t)GHOST_MAX_BYTES);
    if (!sql_next(sql, rows))
        return false;
    Blob file = row_borrow_blob(rows, 0);
    Replay replay;
    Problem unused;
    bool found =
        replay_decode(file.bytes, file.length, &replay, &unused) && replay.players_count == 1;
    sql_done(rows);
    if (found)
        *ghost = (GhostInfo){
            .name = pool_text(pool, replay.players[0].name),
            .time_ms = replay.players[0].time_ms.value,
            .inputs = pool_copy(pool, replay.inputs, replay.inputs_count),
            .inputs_count = replay.inputs_count,
        };
    replay_free(&replay);
    return found;
}

/* A first sight board's runs were on other mazes, and the daily record would give the route away.
 */
static void read_ghosts(Sql *sql, int64_t own_game, int64_t record_game, StoreJob *job) {
    Targets *targets = &job->reply.targets;
    BoardKind kind = job->query.board.kind;
    GhostInfo *ghosts = POOL_ARRAY(&job->pool, 2, GhostInfo);
    targets->ghosts = ghosts;
    if (kind != BOARD_FIRST_SIGHT && read_ghost(sql, own_game, ghosts, &job->pool))
        targets->ghosts_count++;
    GhostInfo *record = &ghosts[targets->ghosts_count];
    if (kind == BOARD_SET_SEED && read_ghost(sql, record_game, record, &job->pool)) {
        record->is_record = true;
        targets->ghosts_count++;
    }
}

void trials_read_targets(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const Query *query = &job->query;
    AccountId account = query->round.set ? query->asker : accounts_need_subject(sql, job, NULL);
    TrialRow trial = load(sql, account, &query->board, INT64_MAX);
    SplitRecord *splits = POOL_ARRAY(&job->pool, MAX_SPLITS, SplitRecord);
    for (uint32_t i = 0; i < trial.best.count; i++)
        splits[i] = (SplitRecord){trial.best.ms[i], trial.segments.ms[i]};
    job->reply =
        (Message){MSG_TARGETS, .targets = {query->round, leaderboard_describe(&query->board),
                                           trial.attempts, splits, trial.best.count}};

    int64_t record_game = 0;
    Rows record = sql_query(sql,
                            "SELECT time_ms, game FROM bests WHERE board = ?"
                            " ORDER BY time_ms, game LIMIT 1",
                            "i", boards_find(sql, &query->board));
    while (sql_next(sql, record)) {
        job->reply.targets.record_ms = some(row_u32(record, 0));
        record_game = row_i64(record, 1);
    }
    if (query->round.set)
        read_ghosts(sql, trial.best.count ? trial.best_game : 0, record_game, job);
}
