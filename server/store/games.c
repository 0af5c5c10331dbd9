/* Saving games, dropping the oldest, and giving out their replays. */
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
    sql_run(sql,
            "INSERT INTO games (run, date, maze, par_ms, racers, was_paused, secret_until, bytes)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            "susuufuu", replay->run, replay->date, replay->maze, saved->par_ms,
            replay->players_count, saved->was_paused, saved->secret_until, bytes);
    int64_t game = sqlite3_last_insert_rowid(sql->handle);
    sql_run(sql, "INSERT INTO replays VALUES (?, ?)", "ib", game, file.bytes, file.length);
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

static void add_run(Sql *sql, SavedGame *saved, int64_t game, uint32_t index,
                    const RunAnalysis *analysis) {
    const ReplayPlayer *outcome = &saved->replay.players[index];
    SavedRacer *racer = &saved->racers[index];
    Leaderboard board = saved->board;
    /* Without a partner, `other` equals `index`. */
    uint32_t other = board.mode->has_roles ? 1 - index : index;
    AccountId partner = saved->racers[other].account;
    board.bots = outcome->bot || saved->replay.players[other].bot;
    bool is_pair = partner && partner != racer->account;
    bool ranked = saved->replay.ranked && is_pair == board.mode->has_roles;
    racer->flags = ranked && !board.bots ? analysis->flags : 0;
    racer->is_held = racer->flags && saved->holds_flagged;

    sql_run(sql,
            "INSERT INTO runs (player, game, racer, board_key, ranked, private, status, place,"
            " time_ms, over_ssh, wrong_turns_ms, hesitations_ms, flags, held)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            "iiusffsoouoouf", racer->account, game, index, leaderboard_key(&board).text, ranked,
            saved->is_private, RACER_STATUS_NAMES[outcome->status], outcome->place,
            outcome->time_ms, outcome->over_ssh.value, analysis->wrong_turns_ms,
            analysis->hesitations_ms, racer->flags, racer->is_held);
    if (racer->flags)
        keeping_note_flagged(sql, racer->account, game, boards_find(sql, &board));
    if (ranked && outcome->time_ms.set) {
        bool listed = !saved->is_private || board.kind != BOARD_SET_SEED;
        boards_enter(sql,
                     (BoardEntry){&board, listed, racer->account, is_pair ? partner : 0, game,
                                  outcome->time_ms.value},
                     racer);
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

/* Only a few are dropped with each save, so that lowering the setting delays no result. */
static void drop_oldest(Store *store, int64_t newest) {
    for (int i = 0; i < MOST_DROPPED_AT_ONCE; i++)
        if (!sql_run(&store->sql,
                     "DELETE FROM games WHERE (SELECT loose_bytes FROM server) > ?1 AND id ="
                     " (SELECT id FROM games WHERE pins = 0 AND id < ?2 ORDER BY id LIMIT 1)",
                     "ii", (int64_t)store->config.keep_bytes, newest))
            return;
}

void games_save(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    SavedGame *saved = &job->game;
    Replay *replay = &saved->replay;
    if (saved->board.kind == BOARD_DAILY &&
        !daily_is_first_attempt(
            sql, &(DailyAttempt){saved->racers[0].account, saved->board.subject, replay->run}) &&
        !sql_failed(sql))
        replay->ranked = false;
    if (sql_number(sql, "SELECT 1 FROM games WHERE run = ?", "s", replay->run))
        return;

    int64_t game = add_game(sql, job);
    RunAnalysis analyses[MAX_RACERS] = {0};
    if (may_be_flagged(&saved->board) && has_claimed_finisher(saved))
        analysis_of_game(sql, game, analyses);
    /* The fastest go first, so that each rank counts those who were ahead in this game. */
    for (uint32_t place = 1; place <= replay->players_count; place++)
        for (uint32_t i = 0; i < replay->players_count; i++)
            if (saved->racers[i].account &&
                value_or(replay->players[i].place, replay->players_count) == place)
                add_run(sql, saved, game, i, &analyses[i]);
    recent_add(sql, game, saved);
    if (saved->is_rated)
        ratings_count_game(sql, saved);
    drop_oldest(store, game);
}

void games_read_replay(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const Query *query = &job->query;
    Rows rows = sql_query(sql,
                          "SELECT secret_until, length(file), substr(file, ?1 + 1, ?2)"
                          " FROM games JOIN replays ON game = id WHERE run = ?3 UNION ALL"
                          " SELECT iif(closed, 0, -1), length(replay), substr(replay, ?1 + 1, ?2)"
                          " FROM event_facts JOIN events ON id = event WHERE run = ?3",
                          "uus", query->offset, (uint32_t)REPLAY_PIECE_BYTES, query->run);
    if (!sql_next(sql, rows)) {
        job->refusal = ERROR_NO_SUCH_RUN;
        problem_set(&job->problem,
                    "there is no run %s here: check the ID, or it may have been "
                    "dropped for its age",
                    query->run);
        return;
    }
    if (sqlite3_column_int64(rows, 0) < 0 && !query->is_referee) {
        job->refusal = ERROR_SECRET_MAZE;
        problem_set(&job->problem, "that run's replay is kept back until its event closes");
    } else if (sqlite3_column_int64(rows, 0) > job->now) {
        job->refusal = ERROR_SECRET_MAZE;
        problem_set(&job->problem,
                    "that run's maze can still be played, so its replay is kept "
                    "back until %s UTC",
                    date_minute(row_u32(rows, 0)).text);
    } else {
        const void *bytes = sqlite3_column_blob(rows, 2);
        uint32_t length = (uint32_t)sqlite3_column_bytes(rows, 2);
        job->reply =
            (Message){MSG_REPLAY, .replay = {query->run, query->offset, row_u32(rows, 1),
                                             pool_copy(&job->pool, bytes, length), length}};
    }
    sql_done(rows);
    if (!job->refusal && query->offset == 0)
        notes_add(sql, &job->reply.replay, &job->pool);
}
