/* Finds stored runs for a lone player to race. The view `ghost_runs` says which runs may be used.
 * An event's runs are not in it, since they are kept apart from games. */
#include "base/deflate.h"
#include "server/store/tables.h"

/* A run is near a level if it is within this factor of it. For a newcomer, any run will do. */
enum { NEAR_FACTOR = 2, NEWCOMER_MS = 20000, RUNS_FOR_LEVEL = 9 };

/* A condition on `player`. ?5 is the date. */
#define IS_NOT_BANNED                                                               \
    "player NOT IN (SELECT id FROM marks" THEN_JOIN "players ON name_key = subject" \
    " WHERE kind = 'ban' AND (until = 0 OR until > ?5))"

/* The median of the player's latest finishes. */
static uint32_t level_of(Sql *sql, AccountId player) {
    return (uint32_t)sql_number(
        sql,
        "WITH latest AS (SELECT time_ms FROM runs WHERE player = ?1 AND time_ms IS NOT NULL"
        "  AND board_key IN ('" GHOST_RACE_BOARD "', 'solo preset normal 80 0 400 people')"
        "  AND struck = 0 ORDER BY game DESC LIMIT ?2)"
        " SELECT time_ms FROM latest ORDER BY 1 LIMIT 1 OFFSET (SELECT count(*) FROM latest) / 2",
        "iu", player, (uint32_t)RUNS_FOR_LEVEL);
}

/* The player's mazes are listed once. Asking about each run instead would take the square of the
 * number of runs on a popular maze. */
static const char NEAREST_UNPLAYED[] =
    "WITH played AS MATERIALIZED (SELECT maze FROM runs JOIN games ON id = game WHERE player = ?1),"
    " unplayed AS NOT MATERIALIZED (SELECT maze, time_ms FROM ghost_runs"
    "  WHERE player != ?1 AND maze NOT IN (SELECT maze FROM played) AND " IS_NOT_BANNED "),"
    " faster AS (SELECT * FROM unplayed WHERE time_ms BETWEEN ?2 AND ?3 ORDER BY 2 DESC LIMIT 1),"
    " slower AS (SELECT * FROM unplayed WHERE time_ms BETWEEN ?3 AND ?4 ORDER BY 2 LIMIT 1)"
    " SELECT maze FROM (SELECT * FROM faster UNION ALL SELECT * FROM slower) nearest"
    " ORDER BY abs(time_ms - ?3), time_ms LIMIT 1";

/* Takes a row with the name, the racer's index and the replay. */
static bool read_ghost(Rows rows, StoredGhost *ghost, Pool *pool) {
    Blob file = row_borrow_blob(rows, 2);
    Replay replay;
    Problem unused;
    Buffer journal = {0};
    uint32_t racer = row_u32(rows, 1);
    bool good = replay_decode(file.bytes, file.length, &replay, &unused) &&
                racer < replay.players_count &&
                inflate_append(replay.inputs, replay.inputs_count, GHOST_MAX_BYTES, &journal);
    if (good) {
        Step *steps = POOL_ARRAY(pool, journal.length, Step);
        *ghost = (StoredGhost){row_text(rows, 0, pool), steps};
        JournalReader reader = {&journal, replay.rules.step_ms, replay.players_count};
        /* A last step that arrived late counted as late, and so must the ghost's. */
        for (Input input; journal_next(&reader, &input);)
            if (input.kind == INPUT_STEP && input.racer == racer)
                steps[ghost->step_count++] =
                    (Step){input.step.direction,
                           rules_finish_time(&replay.rules, input.step, input.elapsed_ms)};
    }
    buffer_free(&journal);
    replay_free(&replay);
    return good;
}

void ghosts_find(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    GhostSearch *search = &job->ghosts;
    *search = (GhostSearch){search->player, level_of(sql, search->player)};
    uint32_t wanted = search->level_ms ? search->level_ms : NEWCOMER_MS;
    uint32_t fastest = search->level_ms ? wanted / NEAR_FACTOR : 0, slowest = wanted * NEAR_FACTOR;

    const char *maze = NULL;
    Rows rows = sql_query(sql, NEAREST_UNPLAYED, "iuuuu", search->player, fastest, wanted, slowest,
                          job->now);
    while (sql_next(sql, rows))
        maze = row_text(rows, 0, &job->pool);

    /* Each person gives one ghost: the run that is nearest the level. */
    rows = sql_query(
        sql,
        "SELECT name, racer, file FROM (SELECT * FROM (SELECT player, game, racer,"
        "   abs(time_ms - ?3) AS gap, row_number() OVER"
        "   (PARTITION BY +player ORDER BY abs(time_ms - ?3), game) AS nth FROM ghost_runs"
        "   WHERE maze = ?1 AND +time_ms BETWEEN ?2 AND ?4 AND " IS_NOT_BANNED ") near"
        "  WHERE nth = 1 ORDER BY gap, player LIMIT ?6) nearest"
        " JOIN players ON id = player JOIN replays USING (game) ORDER BY gap, player",
        "suuuuu", maze, fastest, wanted, slowest, job->now, (uint32_t)MOST_STAND_INS);
    while (sql_next(sql, rows))
        search->ghost_count += read_ghost(rows, &search->ghosts[search->ghost_count], &job->pool);
    search->maze = search->ghost_count ? maze : NULL;
}
