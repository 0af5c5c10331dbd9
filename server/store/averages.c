/* Averages of five. Each is a row of a leaderboard, under the game that completed it. */
#include "server/store/tables.h"

void averages_enter(Sql *sql, Leaderboard board, AccountId player, int64_t game,
                    SavedAverage *average) {
    board.kind = BOARD_AVERAGE;
    boards_enter(sql, (BoardEntry){&board, true, player, 0, game, average->time_ms},
                 &average->racer);
    for (uint32_t i = 0; average->racer.personal_best && i < AVERAGE_RUNS; i++) {
        const AverageRun *run = &average->runs[i];
        sql_run(sql,
                "INSERT INTO average_runs"
                " VALUES (?, ?, ?, (SELECT id FROM games WHERE run = ?), ?, ?)",
                "iiusof", boards_find(sql, &board), game, i, run->run, run->time_ms, run->dropped);
    }
}
