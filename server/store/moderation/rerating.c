/* Working the ratings out again from the ledger. A change spreads to every later game, so the work
 * is done in short steps, between which other jobs run. A game that is saved meanwhile joins the
 * end of the ledger, and is put right when the work gets there. */
#include "protocol/ratings.h"
#include "server/store/moderation/moderation.h"

/* On PostgreSQL each row costs round trips, and other servers' saves wait for the step. */
enum { ROWS_IN_A_STEP = 1000, ROWS_IN_A_SHARED_STEP = 50 };

#define LEDGER_OF_PLAYER "rating_ledger" INDEXED_BY("ledger_of_player")
#define DIFFERS_FROM SQLITE(" IS NOT ") POSTGRES(" IS DISTINCT FROM ")

typedef struct {
    int64_t id;
    AccountId player;
    bool bots, struck;
    uint32_t place;
    Rating before;
} LedgerRow;

static Rating rating_before(Sql *sql, const LedgerRow *row) {
    Rating rating = NEW_RATING;
    Rows rows = sql_query(sql,
                          "SELECT mu, sigma, games FROM " LEDGER_OF_PLAYER
                          " WHERE player = ? AND bots = ? AND id < ? ORDER BY id DESC LIMIT 1",
                          "ifi", row->player, row->bots, row->id);
    while (sql_next(sql, rows))
        rating = (Rating){row_double(rows, 0), row_double(rows, 1), row_u32(rows, 2)};
    return rating;
}

/* Reads the first game that has a row from `next` on, and returns how many rows it has. */
static uint32_t read_game(Sql *sql, int64_t next, LedgerRow game[RATED_MOST_RACERS]) {
    Rows rows = sql_query(sql,
                          "SELECT id, player, bots, struck, place FROM rating_ledger WHERE run ="
                          " (SELECT run FROM rating_ledger WHERE id >= ? ORDER BY id LIMIT 1)"
                          " ORDER BY +id LIMIT ?",
                          "iu", next, (uint32_t)RATED_MOST_RACERS);
    uint32_t count = 0;
    for (; sql_next(sql, rows); count++) {
        game[count] = (LedgerRow){row_i64(rows, 0), row_i64(rows, 1), row_u32(rows, 2),
                                  row_u32(rows, 3), row_u32(rows, 4)};
        game[count].before = rating_before(sql, &game[count]);
    }
    return count;
}

static void write_row(Sql *sql, const LedgerRow *row, Rating after) {
    bool has_changed =
        sql_run(sql,
                "UPDATE rating_ledger SET (counts, before, after, mu, sigma, games) ="
                " (?1, ?2, ?3, ?4, ?5, ?6) WHERE id = ?7"
                " AND (counts, before, mu, sigma, games)" DIFFERS_FROM "(?1, ?2, ?4, ?5, ?6)",
                "fuuddui", after.games > row->before.games, rating_number(row->before),
                rating_number(after), after.mu, after.sigma, after.games, row->id);
    if (has_changed && !sql_number(sql,
                                   "SELECT 1 FROM " LEDGER_OF_PLAYER
                                   " WHERE player = ? AND bots = ? AND id > ? LIMIT 1",
                                   "ifi", row->player, row->bots, row->id))
        ratings_put(sql, row->player, row->bots, after);
}

/* Without its struck racers, a game counts if it still puts one racer ahead of another. */
static void rate_game(Sql *sql, const LedgerRow *game, uint32_t count) {
    Rating ratings[RATED_MOST_RACERS];
    uint32_t places[RATED_MOST_RACERS], left = 0;
    bool has_order = false;
    for (const LedgerRow *row = game; row < game + count; row++) {
        if (row->struck)
            continue;
        ratings[left] = row->before;
        places[left++] = row->place;
        has_order |= row->place != places[0];
    }
    if (has_order || left == count)
        ratings_update(ratings, places, left);
    for (uint32_t i = 0, rated = 0; i < count; i++)
        write_row(sql, &game[i], game[i].struck ? game[i].before : ratings[rated++]);
}

void rerating_begin(Sql *sql, int64_t first_row) {
    if (!sql_run(sql, "UPDATE rerating SET next = CASE WHEN next < ?1 THEN next ELSE ?1 END", "i",
                 first_row))
        sql_send(sql, "INSERT INTO rerating VALUES (?)", "i", first_row);
}

bool rerating_step(Sql *sql) {
    uint32_t most = sql_is_shared(sql) ? ROWS_IN_A_SHARED_STEP : ROWS_IN_A_STEP;
    int64_t next = sql_number(sql, "SELECT next FROM rerating", "");
    for (uint32_t done = 0, count; next && done < most; done += count) {
        LedgerRow game[RATED_MOST_RACERS];
        count = read_game(sql, next, game);
        if (count == 0) {
            sql_send(sql, "DELETE FROM rerating", "");
            return false;
        }
        rate_game(sql, game, count);
        next = game[count - 1].id + 1;
    }
    return sql_run(sql, "UPDATE rerating SET next = ?", "i", next);
}

void rerating_continue(Store *store, StoreJob *job) {
    job->moderation.is_rerating = rerating_step(&store->sql);
}
