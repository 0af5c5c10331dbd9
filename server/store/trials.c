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

static TrialRow load(Sql *sql, AccountId account, const Leaderboard *board) {
    TrialRow trial = {0};
    Rows rows = sql_query(sql,
                          "SELECT attempts, best_game, best_splits, best_segments FROM trials"
                          " WHERE player = ? AND board_key = ?",
                          "is", account, leaderboard_key(board).text);
    while (sql_next(sql, rows))
        trial = (TrialRow){row_u32(rows, 0), sqlite3_column_int64(rows, 1),
                           parse_times(row_borrow_text(rows, 2)),
                           parse_times(row_borrow_text(rows, 3))};
    return trial;
}

bool trials_record(Sql *sql, AccountId account, const Leaderboard *board, int64_t game,
                   const SavedGame *saved) {
    TrialRow trial = load(sql, account, board);
    const Splits *splits = &saved->splits;
    /* A run that was given up still counts for the segments that it completed. */
    for (uint32_t i = 0; i < splits->count; i++)
        if (i >= trial.segments.count || splits_segment(splits, i) < trial.segments.ms[i])
            trial.segments.ms[i] = splits_segment(splits, i);
    trial.segments.count = max_u32(trial.segments.count, splits->count);

    Optional time_ms = saved->replay.players[0].time_ms;
    bool is_best = time_ms.set &&
                   (trial.best.count == 0 || time_ms.value < trial.best.ms[trial.best.count - 1]);
    /* A row with no finish is tied to its latest game, and is dropped with it. */
    if (is_best || trial.best.count == 0)
        trial.best_game = game;
    Buffer best = {0}, segments = {0};
    sql_run(sql, "INSERT OR REPLACE INTO trials VALUES (?, ?, ?, nullif(?, 0), ?, ?)", "isuiss",
            account, leaderboard_key(board).text, trial.attempts + 1, trial.best_game,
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
    const uint8_t *file = sqlite3_column_blob(rows, 0);
    Replay replay;
    Problem unused;
    bool found = replay_decode(file, (size_t)sqlite3_column_bytes(rows, 0), &replay, &unused) &&
                 replay.players_count == 1;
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
    TrialRow trial = load(sql, account, &query->board);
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
        record_game = sqlite3_column_int64(record, 1);
    }
    if (query->round.set)
        read_ghosts(sql, trial.best.count ? trial.best_game : 0, record_game, job);
}
