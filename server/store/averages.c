/* Averages of five. Each is a row of a leaderboard, under the game that completed it. */
#include "server/store/moderation/moderation.h"

void averages_add_runs(Sql *sql, AccountId player, int64_t last_game) {
    sql_send(sql,
             "INSERT INTO average_runs SELECT board, last_game, position, game, time_ms, dropped"
             " FROM sets WHERE player = ?1 AND last_game = ?2 AND EXISTS (SELECT 1 FROM bests"
             "  WHERE bests.player = ?1 AND bests.board = sets.board AND partner = 0 AND "
             "bests.game = ?2)"
             " ON CONFLICT DO NOTHING",
             "ii", player, last_game);
}

/* One of its runs may even have been struck before the set was over. */
static SavedRacer judge_set(Sql *sql, AccountId player, int64_t game) {
    SavedRacer racer = {0};
    Rows rows =
        sql_query(sql,
                  "SELECT flags, held OR struck != 0 FROM sets JOIN runs USING (player, game)"
                  " WHERE player = ? AND last_game = ?",
                  "ii", player, game);
    while (sql_next(sql, rows)) {
        racer.flags |= row_u32(rows, 0);
        racer.is_held |= row_u32(rows, 1);
    }
    return racer;
}

void averages_recall(Sql *sql, Leaderboard board, AccountId player, int64_t game,
                     SavedAverage *average) {
    board.kind = BOARD_AVERAGE;
    BoardEntry entry = {&board, true, player, 0, game, average->time_ms};
    average->racer = judge_set(sql, player, game);
    if (!average->racer.is_held)
        boards_rank(sql, boards_find(sql, &board), entry, &average->racer);
}

void averages_enter(Sql *sql, Leaderboard board, AccountId player, int64_t game,
                    SavedAverage *average) {
    /* If the disk failed to save the room, a restart brings back a set that is already over. */
    for (uint32_t i = 0; i < AVERAGE_RUNS; i++)
        if (sql_number(sql, "SELECT 1 FROM sets JOIN games ON id = game WHERE run = ?", "s",
                       average->runs[i].run))
            return;
    board.kind = BOARD_AVERAGE;
    BoardEntry entry = {&board, true, player, 0, game, average->time_ms};
    int64_t id = boards_open(sql, entry);
    for (uint32_t i = 0; i < AVERAGE_RUNS; i++) {
        const AverageRun *run = &average->runs[i];
        sql_send(
            sql,
            "INSERT INTO sets VALUES (?, ?, ?, ?, ?, (SELECT id FROM games WHERE run = ?), ?, ?)",
            "iiuiusof", player, game, i, id, average->time_ms, run->run, run->time_ms,
            run->dropped);
    }

    SavedRacer *racer = &average->racer;
    *racer = judge_set(sql, player, game);
    if (racer->flags || racer->is_held)
        keeping_note_flagged(sql, player, game, id);
    boards_enter(sql, id, entry, racer);
    if (racer->personal_best)
        averages_add_runs(sql, player, game);
}
