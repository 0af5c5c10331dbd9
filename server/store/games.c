/* Saving games, dropping the oldest, and giving out their replays. */
#include <string.h>

#include "base/text.h"
#include "server/store/moderation/moderation.h"

/* About what a game's rows and their indexes take beside the replay. */
enum { GAME_OVERHEAD_BYTES = 256, RACER_OVERHEAD_BYTES = 256, MOST_DROPPED_AT_ONCE = 200 };

static int64_t add_game(Sql *sql, const StoreJob *job) {
    const SavedGame *saved = &job->game;
    const Replay *replay = &saved->replay;
    Buffer file = {0};
    replay_encode(replay, &job->bytes, &file);
    uint32_t bytes =
        (uint32_t)file.length + GAME_OVERHEAD_BYTES + replay->players_count * RACER_OVERHEAD_BYTES;
    int64_t game = sql_number(
        sql,
        "INSERT INTO games (run, date, maze, par_ms, racers, was_paused, secret_until, bytes)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        "susuufuu", replay->run, replay->date, replay->maze, saved->par_ms, replay->players_count,
        saved->was_paused, saved->secret_until, bytes);
    sql_send(sql, "INSERT INTO replays VALUES (?, ?)", "ib", game, file.bytes, file.length);
    buffer_free(&file);
    return game;
}

/* Flags are for mazes that the racer cannot have learnt. */
static bool may_be_flagged(const Leaderboard *board) {
    return !board->mode->has_roles && board->kind != BOARD_SET_SEED;
}

static bool has_claimed_finisher(const SavedGame *saved) {
    bool found = false;
    for (uint32_t i = 0; i < saved->replay.players_count; i++)
        found |= saved->racers[i].account && saved->replay.players[i].time_ms.set;
    return found;
}

/* Also fills in the racer's leaderboard, which the entry borrows. */
static BoardEntry entry_of(const SavedGame *saved, int64_t game, uint32_t index,
                           Leaderboard *board) {
    const ReplayPlayer *outcome = &saved->replay.players[index];
    *board = saved->board;
    /* Without a partner, `other` equals `index`. */
    uint32_t other = board->mode->has_roles ? 1 - index : index;
    AccountId player = saved->racers[index].account, partner = saved->racers[other].account;
    board->bots = outcome->bot || saved->replay.players[other].bot;
    bool listed = !saved->is_private || board->kind != BOARD_SET_SEED;
    return (BoardEntry){
        board, listed, player, partner == player ? 0 : partner, game, outcome->time_ms.value};
}

static bool is_ranked(const SavedGame *saved, BoardEntry entry) {
    return saved->replay.ranked && (entry.partner != 0) == entry.board->mode->has_roles;
}

static void add_run(Sql *sql, SavedGame *saved, int64_t game, uint32_t index,
                    const RunAnalysis *analysis) {
    const ReplayPlayer *outcome = &saved->replay.players[index];
    SavedRacer *racer = &saved->racers[index];
    Leaderboard board;
    BoardEntry entry = entry_of(saved, game, index, &board);
    bool ranked = is_ranked(saved, entry);
    racer->flags = ranked && !board.bots ? analysis->flags : 0;
    racer->is_held = racer->flags && saved->holds_flagged;

    sql_send(sql,
             "INSERT INTO runs (player, game, racer, board_key, ranked, private, status, place,"
             " time_ms, over_ssh, wrong_turns_ms, hesitations_ms, flags, held)"
             " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
             "iiusffsoouoouf", racer->account, game, index, leaderboard_key(&board).text, ranked,
             saved->is_private, RACER_STATUS_NAMES[outcome->status], outcome->place,
             outcome->time_ms, outcome->over_ssh.value, analysis->wrong_turns_ms,
             analysis->hesitations_ms, racer->flags, racer->is_held);
    if (racer->flags)
        keeping_note_flagged(sql, racer->account, game, boards_find(sql, &board));
}

/* `opened` has the IDs of the people's board and the bots', once they are known. */
static void enter_run(Sql *sql, SavedGame *saved, int64_t game, uint32_t index, int64_t opened[2]) {
    const ReplayPlayer *outcome = &saved->replay.players[index];
    SavedRacer *racer = &saved->racers[index];
    Leaderboard board;
    BoardEntry entry = entry_of(saved, game, index, &board);
    bool ranked = is_ranked(saved, entry);
    if (ranked && outcome->time_ms.set) {
        if (!opened[board.bots])
            opened[board.bots] = boards_open(sql, entry);
        boards_enter(sql, opened[board.bots], entry, racer);
    }
    if (ranked && saved->average)
        averages_enter(sql, board, racer->account, game, saved->average);
    if (!board.mode->is_trial)
        return;
    racer->personal_best = trials_record(sql, racer->account, &board, game, saved);
    if (board.kind == BOARD_FIRST_SIGHT && outcome->time_ms.set) {
        /* The run also counts for this one maze, so that practising it starts with a ghost. */
        board = leaderboard_for_maze(board, saved->replay.maze);
        trials_record(sql, racer->account, &board, game, saved);
    }
}

/* Reads what add_run and enter_run filled in. */
static void recall_run(Sql *sql, SavedGame *saved, int64_t game, uint32_t index) {
    SavedRacer *racer = &saved->racers[index];
    Leaderboard board;
    BoardEntry entry = entry_of(saved, game, index, &board);
    Rows rows = sql_query(sql,
                          "SELECT ranked, held, time_ms IS NOT NULL, game = best_game"
                          " FROM runs LEFT JOIN trials USING (player, board_key)"
                          " WHERE player = ? AND game = ? AND racer = ?",
                          "iiu", racer->account, game, index);
    while (sql_next(sql, rows)) {
        bool ranked = row_u32(rows, 0), finished = row_u32(rows, 2);
        racer->is_held = row_u32(rows, 1);
        if (ranked && finished && !racer->is_held)
            boards_rank(sql, boards_find(sql, &board), entry, racer);
        if (ranked && saved->average)
            averages_recall(sql, board, racer->account, game, saved->average);
        if (board.mode->is_trial)
            racer->personal_best = finished && row_u32(rows, 3);
    }
}

/* After a crash a room may save its game again, and its results must then say the same. */
static void recall_game(Sql *sql, SavedGame *saved, int64_t game) {
    for (uint32_t i = 0; i < saved->replay.players_count; i++)
        recall_run(sql, saved, game, i);
    if (saved->is_rated)
        ratings_count_game(sql, saved);
}

/* ?1 is the limit. A game whose players another server is saving for is left for the next time. */
#define MAY_DROP                                    \
    SQLITE("(SELECT loose_bytes FROM server) > ?1") \
    POSTGRES("CASE WHEN (SELECT sum(bytes) FROM loose_bytes) > ?1 THEN try_lock_game(id) END")

/* Only a few are dropped with each save, so that lowering the setting delays no result. */
static void drop_oldest(Store *store, int64_t newest) {
    for (int i = 0; i < MOST_DROPPED_AT_ONCE; i++)
        if (!sql_run(&store->sql,
                     "DELETE FROM games WHERE id ="
                     " (SELECT min(id) FROM games WHERE pins = 0 AND id < ?2) AND " MAY_DROP,
                     "ii", (int64_t)store->config.keep_bytes, newest))
            return;
}

static void lock_players(Sql *sql, const SavedGame *saved) {
    for (AccountId last = 0, next;; last = next) {
        next = INT64_MAX;
        for (uint32_t i = 0; i < saved->replay.players_count; i++)
            if (saved->racers[i].account > last && saved->racers[i].account < next)
                next = saved->racers[i].account;
        if (next == INT64_MAX)
            return;
        transaction_lock_player(sql, next);
    }
}

void games_save(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    SavedGame *saved = &job->game;
    Replay *replay = &saved->replay;
    lock_players(sql, saved);
    if (saved->board.kind == BOARD_DAILY &&
        !daily_is_first_attempt(
            sql, &(DailyAttempt){saved->racers[0].account, saved->board.subject, replay->run}) &&
        !sql_failed(sql))
        replay->ranked = false;

    int64_t game = sql_number(sql, "SELECT id FROM games WHERE run = ?", "s", replay->run);
    if (game) {
        recall_game(sql, saved, game);
        return;
    }
    game = add_game(sql, job);
    RunAnalysis analyses[MAX_RACERS] = {0};
    if (may_be_flagged(&saved->board) && has_claimed_finisher(saved))
        analysis_of_game(sql, game, analyses);
    for (uint32_t i = 0; i < replay->players_count; i++)
        if (saved->racers[i].account)
            add_run(sql, saved, game, i, &analyses[i]);
    recent_add(sql, game, saved);
    if (saved->is_rated)
        ratings_count_game(sql, saved);
    /* The boards come last, as every other server waits for a board's row until the commit. The
     * fastest go first, so that each rank counts those who were ahead in this game. */
    int64_t opened[2] = {0};
    for (uint32_t place = 1; place <= replay->players_count; place++)
        for (uint32_t i = 0; i < replay->players_count; i++)
            if (saved->racers[i].account &&
                value_or(replay->players[i].place, replay->players_count) == place)
                enter_run(sql, saved, game, i, opened);
    drop_oldest(store, game);
}

#define PIECE_OF(blob) \
    "CASE WHEN ?2 > 0 THEN substr(" blob ", CAST(?1 AS integer) + 1, CAST(?2 AS integer)) END"

/* Gives when the replay is published, its length, and that part of it. */
static Rows query_replay(Sql *sql, const char *run, uint32_t offset, uint32_t length) {
    /* clang-format off */
    return sql_query(sql,
        "SELECT secret_until, length(file), " PIECE_OF("file")
        " FROM games JOIN replays ON game = id WHERE run = ?3 UNION ALL"
        " SELECT CASE WHEN closed THEN 0 ELSE -1 END, length(replay), " PIECE_OF("replay")
        " FROM event_facts JOIN events ON id = event WHERE run = ?3",
        "uus", min_u32(offset, INT32_MAX / 2), length, run);
    /* clang-format on */
}

/* SQLite reads all of a blob to give any part, so the file is kept until its last piece. */
static Blob later_piece(Store *store, const Query *query, uint32_t total, Pool *pool) {
    Buffer *file = &store->download.file;
    if (file->length != total || strcmp(store->download.run.text, query->run) != 0) {
        text_copy(store->download.run.text, sizeof store->download.run.text, query->run);
        buffer_free(file);
        for (Rows rows = query_replay(&store->sql, query->run, 0, total);
             sql_next(&store->sql, rows);) {
            Blob whole = row_borrow_blob(rows, 2);
            buffer_append(file, whole.bytes, whole.length);
        }
    }
    size_t left = file->length - earliest(query->offset, file->length);
    Blob piece = {.length = earliest(left, REPLAY_PIECE_BYTES)};
    piece.bytes = pool_copy(pool, left ? file->bytes + query->offset : NULL, piece.length);
    if (piece.length == left)
        buffer_free(file);
    return piece;
}

void games_read_replay(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const Query *query = &job->query;
    bool reads_piece = query->offset == 0 || sql_is_shared(sql);
    Rows rows = query_replay(sql, query->run, query->offset, reads_piece ? REPLAY_PIECE_BYTES : 0);
    if (!sql_next(sql, rows)) {
        job->refusal = ERROR_NO_SUCH_RUN;
        problem_set(&job->problem,
                    "there is no run %s here: check the ID, or it may have been "
                    "dropped for its age",
                    query->run);
        return;
    }
    if (row_i64(rows, 0) < 0 && !query->is_referee) {
        job->refusal = ERROR_SECRET_MAZE;
        problem_set(&job->problem, "that run's replay is kept back until its event closes");
    } else if (row_i64(rows, 0) > job->now) {
        job->refusal = ERROR_SECRET_MAZE;
        problem_set(&job->problem,
                    "that run's maze can still be played, so its replay is kept "
                    "back until %s UTC",
                    date_minute(row_u32(rows, 0)).text);
    } else {
        Blob piece = row_blob(rows, 2, &job->pool);
        job->reply = (Message){MSG_REPLAY, .replay = {query->run, query->offset, row_u32(rows, 1),
                                                      piece.bytes, (uint32_t)piece.length}};
    }
    sql_done(rows);
    if (!job->refusal && !reads_piece) {
        Blob piece = later_piece(store, query, job->reply.replay.total, &job->pool);
        job->reply.replay.bytes = piece.bytes;
        job->reply.replay.bytes_count = (uint32_t)piece.length;
    }
    if (!job->refusal && query->offset == 0)
        notes_add(sql, &job->reply.replay, &job->pool);
}
