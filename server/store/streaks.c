/* Streaks on the daily maze. A day counts if the player has a row on one of its leaderboards, and
 * such rows are never dropped for their age. */
#include "base/duration.h"
#include "server/store/tables.h"

typedef struct {
    Leaderboard board;
    Date day;
    int64_t board_id;
    uint32_t entries, time_ms, par_ms;
} DailyFinish;

/* The line holds only what the day's leaderboard shows, and par, which is the same every day. */
static const char *line_to_paste(Sql *sql, const DailyFinish *finish, uint32_t streak, Pool *pool) {
    uint32_t over_ms = finish->time_ms - min_u32(finish->time_ms, finish->par_ms);
    BoardOptions board = leaderboard_describe(&finish->board);
    Buffer line = {0};
    buffer_printf(&line, "mazerace daily %s: %s (par +%u.%03u), rank %u of %u, streak %u",
                  board.day, duration_exact(finish->time_ms).text, over_ms / 1000, over_ms % 1000,
                  boards_place_of(sql, finish->board_id, finish->time_ms), finish->entries, streak);
    if (!leaderboard_has_usual_rules(&finish->board))
        buffer_printf(&line, " (%s)", board_rules(&board).text);
    const char *text = pool_text(pool, buffer_text(&line));
    buffer_free(&line);
    return text;
}

/* Yesterday's streak lasts until today's ranked attempt has ended. */
static bool is_alive(Sql *sql, AccountId player, Date last_day, Date now) {
    Date ends_at = last_day + SECONDS_IN_A_DAY;
    if (now < ends_at)
        return true;
    return now < ends_at + SECONDS_IN_A_DAY &&
           !sql_number(sql,
                       "SELECT 1 FROM daily_attempts JOIN games USING (run)"
                       " WHERE day = ? AND player = ?",
                       "si", date_day(now).text, player);
}

DailyStreak streaks_read(Sql *sql, AccountId player, Date now, Pool *pool) {
    DailyStreak daily = {0};
    DailyFinish last = {0};
    Rows rows = sql_query(sql,
                          "SELECT key, board, entries, time_ms, par_ms FROM bests" THEN_JOIN
                          "boards ON boards.id = board" THEN_JOIN "games ON games.id = game"
                          " WHERE player = ? AND key LIKE 'solo day %' ORDER BY key",
                          "i", player);
    for (Leaderboard board; sql_next(sql, rows);) {
        const char *text = board.subject;
        Date day;
        if (!leaderboard_from_key(&board, row_borrow_text(rows, 0)) || !date_read_day(&text, &day))
            continue;
        daily.streak = day == last.day + SECONDS_IN_A_DAY ? daily.streak + 1 : 1;
        daily.longest_streak = max_u32(daily.longest_streak, daily.streak);
        last = (DailyFinish){
            board, day, row_i64(rows, 1), row_u32(rows, 2), row_u32(rows, 3), row_u32(rows, 4)};
    }
    if (daily.streak == 0 || !is_alive(sql, player, last.day, now))
        return (DailyStreak){.longest_streak = daily.longest_streak};
    daily.day = pool_text(pool, last.board.subject);
    daily.line = line_to_paste(sql, &last, daily.streak, pool);
    return daily;
}
