/* Works a player's rows out again, after some of their runs were struck, restored or approved. */
#include "server/store/moderation/moderation.h"

static void remove_struck(Sql *sql, AccountId player) {
    sql_send(
        sql,
        "DELETE FROM bests WHERE (player = ?1 OR partner = ?1 AND partner != 0) AND (EXISTS"
        " (SELECT 1 FROM runs WHERE runs.player = ?1 AND runs.game = bests.game AND struck != 0)"
        " OR EXISTS (SELECT 1 FROM average_runs five" THEN_JOIN "runs"
        "  ON runs.player = ?1 AND runs.game = five.game"
        "  WHERE five.board = bests.board AND last_game = bests.game AND struck != 0))",
        "i", player);
}

/* The rows of each board come fastest first. Only a pair needs more than the first, as each partner
 * makes a row. */
static void enter_runs(Sql *sql, AccountId player) {
    Rows rows = sql_query(sql,
                          "SELECT id, key, game, time_ms, racer FROM runs" THEN_JOIN "boards"
                          " ON key = board_key WHERE player = ? AND ranked AND time_ms IS NOT NULL"
                          " AND struck = 0 AND NOT held ORDER BY id, time_ms, game",
                          "i", player);
    bool has_pairs = false;
    for (int64_t last = 0, id; sql_next(sql, rows); last = id) {
        Leaderboard board;
        id = row_i64(rows, 0);
        if (id != last)
            has_pairs =
                leaderboard_from_key(&board, row_borrow_text(rows, 1)) && board.mode->has_roles;
        BoardEntry entry = {
            .player = player, .game = row_i64(rows, 2), .time_ms = row_u32(rows, 3)};
        if (has_pairs)
            entry.partner = sql_number(
                sql, "SELECT player FROM runs WHERE game = ? AND racer != ? AND struck = 0", "iu",
                entry.game, row_u32(rows, 4));
        if (has_pairs ? entry.partner != 0 : id != last)
            boards_put(sql, id, entry);
    }
}

static void enter_averages(Sql *sql, AccountId player) {
    Rows rows =
        sql_query(sql,
                  "SELECT board, last_game, average_ms FROM sets LEFT JOIN runs"
                  " USING (player, game) WHERE player = ? GROUP BY last_game, board, average_ms"
                  " HAVING count(*) FILTER (WHERE struck != 0 OR held) = 0"
                  " ORDER BY board, average_ms, last_game",
                  "i", player);
    for (int64_t last = 0, id; sql_next(sql, rows); last = id) {
        BoardEntry entry = {
            .player = player, .game = row_i64(rows, 1), .time_ms = row_u32(rows, 2)};
        id = row_i64(rows, 0);
        if (id == last)
            continue;
        boards_put(sql, id, entry);
        averages_add_runs(sql, player, entry.game);
    }
}

void next_best_settle(Sql *sql, AccountId player) {
    remove_struck(sql, player);
    enter_runs(sql, player);
    enter_averages(sql, player);
}
