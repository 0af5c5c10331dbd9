/* The latest public games that someone won against others, or with a partner. Guests' count too. */
#include "server/store/tables.h"

void recent_add(Sql *sql, int64_t game, const SavedGame *saved) {
    const Replay *replay = &saved->replay;
    const ReplayPlayer *winner = replay->players;
    while (winner < replay->players + replay->players_count && winner->place.value != 1)
        winner++;
    if (saved->is_private || replay->players_count < 2 ||
        winner == replay->players + replay->players_count)
        return;
    sql_send(sql, "INSERT INTO recent_games VALUES (?, ?, ?, ?, ?, ?)", "issfuo", game,
             leaderboard_key(&saved->board).text, winner->name, winner->bot, winner->ghost.value,
             winner->time_ms);
    sql_send(sql,
             "DELETE FROM recent_games WHERE game IN (SELECT game FROM recent_games WHERE game <="
             " (SELECT game FROM recent_games ORDER BY game DESC LIMIT 1 OFFSET ?)" UNLESS_LOCKED
             ")",
             "u", (uint32_t)RECENT_GAMES);
}

void recent_read(Store *store, StoreJob *job) {
    RecentGame *found = POOL_ARRAY(&job->pool, RECENT_GAMES, RecentGame);
    Recent recent = {found};
    Rows rows = sql_query(
        &store->sql,
        "SELECT run, date, board_key, racers, winner, bot, ghost, time_ms"
        " FROM recent_games JOIN games ON id = game WHERE NOT EXISTS"
        " (SELECT 1 FROM runs WHERE runs.game = id AND place = 1 AND (struck != 0 OR held))"
        " ORDER BY game DESC LIMIT ?",
        "u", (uint32_t)RECENT_GAMES);
    while (sql_next(&store->sql, rows))
        found[recent.games_count++] =
            (RecentGame){row_text(rows, 0, &job->pool),
                         row_u32(rows, 1),
                         boards_describe(row_borrow_text(rows, 2), &job->pool),
                         row_u32(rows, 3),
                         row_text(rows, 4, &job->pool),
                         row_u32(rows, 5),
                         row_u32(rows, 6),
                         row_u32(rows, 7)};
    job->reply = (Message){MSG_RECENT, .recent = recent};
}
