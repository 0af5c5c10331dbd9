/* Which games are kept past the retention limit, because a moderator may put them on a board. */
#include "server/store/moderation/moderation.h"

/* Without a limit, a solver could fill the disk with flagged runs. */
enum { MOST_KEPT_UNASKED = 100 };

void keeping_note_flagged(Sql *sql, AccountId player, int64_t game, int64_t board) {
    if (sql_number(sql, "SELECT count(*) FROM runs WHERE player = ? AND kept AND struck = 0", "i",
                   player) >= MOST_KEPT_UNASKED)
        return;
    sql_send(
        sql,
        "WITH last AS (SELECT game FROM bests WHERE player = ?1 AND board = ?3 UNION SELECT ?2)"
        " UPDATE runs SET kept = true WHERE player = ?1 AND NOT kept AND (held OR flags = 0)"
        " AND game IN (SELECT game FROM last UNION"
        "  SELECT game FROM sets WHERE player = ?1 AND board = ?3 "
        "  AND last_game IN (SELECT game FROM last))",
        "iii", player, game, board);
}

void keeping_settle(Sql *sql, AccountId player) {
    /* A set can come back only if all five of its games are still there. */
    sql_send(sql,
             "WITH aside AS (SELECT game FROM runs WHERE player = ?1 AND (struck != 0 OR held AND "
             "kept)),"
             " needed AS (SELECT game FROM aside UNION SELECT game FROM sets WHERE player = ?1"
             "  AND game IS NOT NULL AND last_game IN"
             "  (SELECT last_game FROM sets WHERE game IN (SELECT game FROM aside)))"
             " UPDATE runs SET kept = NOT kept WHERE player = ?1"
             " AND kept != (game IN (SELECT game FROM needed))",
             "i", player);
}
