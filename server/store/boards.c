/* Leaderboards: one best for each player or pair, in the order of time and then of age. */
#include "server/store/tables.h"

/* These must match the tables `tallies` and `ties`, and PLACE_OF. */
enum { TOP_SHIFT = 16, SHIFT_STEP = 8, TIES_SHIFT = 12 };

#define BEST_FLAGS \
    "(SELECT max(flags) FROM runs WHERE runs.player = bests.player AND runs.game = bests.game)"

#define BESTS_OF_PLAYER "bests" INDEXED_BY("bests_of_player")
#define BESTS_OF_PARTNER "bests" INDEXED_BY("bests_of_partner")

#define ROW_COLUMNS                                                         \
    "SELECT time_ms, one.name, other.name, run, date, was_paused, player, " \
    "partner," BEST_IS_OVER_SSH "," BEST_FLAGS " FROM bests" THEN_JOIN      \
    "games ON games.id = game" THEN_JOIN                                    \
    "players one ON one.id = player LEFT JOIN players other ON other.id = partner"

int64_t boards_find(Sql *sql, const Leaderboard *board) {
    return sql_number(sql, "SELECT id FROM boards WHERE key = ?", "s", leaderboard_key(board).text);
}

/* Counts the times in one level's buckets before that of `ms`, on the board ?1. */
#define BETTER_AT(shift, ms, from)                                                        \
    "(SELECT coalesce(sum(entries), 0) FROM tallies WHERE board = ?1 AND shift = " #shift \
    " AND bucket < (" ms " >> " #shift ") AND bucket >= (" from "))"

/* clang-format off */
#define PLACE_OF(ms)                          \
    "1 + " BETTER_AT(16, ms, "0")             \
    " + " BETTER_AT(8, ms, ms " >> 16 << 8")  \
    " + " BETTER_AT(0, ms, ms " >> 8 << 8")
/* clang-format on */

uint32_t boards_place_of(Sql *sql, int64_t board, uint32_t time_ms) {
    return (uint32_t)sql_number(sql, "SELECT " PLACE_OF("?2"), "iu", board, time_ms);
}

/* A row's position among the rows with the same time. */
typedef struct {
    uint32_t time_ms;
    uint32_t before;
} Tie;

/* Takes rows of buckets and their entries. Returns the bucket that holds the entry at `*offset`,
 * and makes that an offset within it. */
static int64_t bucket_at(Sql *sql, Rows rows, uint32_t *offset) {
    int64_t bucket = 0;
    while (sql_next(sql, rows)) {
        bucket = row_i64(rows, 0);
        if (row_u32(rows, 1) > *offset)
            break;
        *offset -= row_u32(rows, 1);
    }
    sql_done(rows);
    return bucket;
}

/* The row at `offset` must exist. */
static Tie tie_at(Sql *sql, int64_t board, uint32_t offset) {
    uint32_t bucket = 0;
    for (int shift = TOP_SHIFT; shift >= 0; shift -= SHIFT_STEP) {
        Rows rows = sql_query(sql,
                              "SELECT bucket, entries FROM tallies"
                              " WHERE board = ? AND shift = ? AND bucket >= ?"
                              " ORDER BY bucket LIMIT ?",
                              "iuuu", board, (uint32_t)shift, bucket << SHIFT_STEP,
                              1U << (shift == TOP_SHIFT ? 32 - TOP_SHIFT : SHIFT_STEP));
        bucket = (uint32_t)bucket_at(sql, rows, &offset);
    }
    return (Tie){bucket, offset};
}

int64_t boards_open(Sql *sql, BoardEntry entry) {
    int64_t board = boards_find(sql, entry.board);
    if (!board)
        return sql_number(sql,
                          "INSERT INTO boards (key, listed, last_game) VALUES (?1, ?2, ?3)"
                          " ON CONFLICT (key) DO UPDATE SET listed = boards.listed OR ?2"
                          " RETURNING id",
                          "sfi", leaderboard_key(entry.board).text, entry.listed, entry.game);
    if (entry.listed)
        sql_send(sql, "UPDATE boards SET listed = true WHERE id = ? AND NOT listed", "i", board);
    /* Whoever holds the row is saving a game that is just as new. */
    sql_send(sql,
             "UPDATE boards SET last_game = ?2"
             " WHERE id = (SELECT id FROM boards WHERE id = ?1" UNLESS_LOCKED ")",
             "ii", board, entry.game);
    return board;
}

static BoardEntry with_lower_id_first(BoardEntry entry) {
    AccountId player = entry.player;
    if (entry.partner && entry.partner < player) {
        entry.player = entry.partner;
        entry.partner = player;
    }
    return entry;
}

void boards_put(Sql *sql, int64_t board, BoardEntry entry) {
    entry = with_lower_id_first(entry);
    sql_send(sql,
             "DELETE FROM " BESTS_OF_PLAYER
             " WHERE player = ? AND board = ? AND partner = ? AND (time_ms, game) > (?, ?)",
             "iiiui", entry.player, board, entry.partner, entry.time_ms, entry.game);
    sql_send(sql, "INSERT INTO bests VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", "iuiii", board,
             entry.time_ms, entry.game, entry.player, entry.partner);
}

void boards_rank(Sql *sql, int64_t board, BoardEntry entry, SavedRacer *racer) {
    entry = with_lower_id_first(entry);
    Rows best = sql_query(sql,
                          "SELECT time_ms, game, " PLACE_OF(
                              "time_ms") " FROM bests"
                                         " WHERE board = ?1 AND player = ?2 AND partner = ?3",
                          "iii", board, entry.player, entry.partner);
    if (!sql_next(sql, best))
        return;
    /* One player may have had two seats in the game. */
    racer->personal_best = row_i64(best, 1) == entry.game && row_u32(best, 0) == entry.time_ms;
    racer->rank = some(row_u32(best, 2));
    sql_done(best);
}

void boards_enter(Sql *sql, int64_t board, BoardEntry entry, SavedRacer *racer) {
    if (racer->is_held)
        return;
    boards_put(sql, board, entry);
    boards_rank(sql, board, entry, racer);
    /* Each new maze makes a set seed board, so there a record must have beaten someone. */
    racer->is_record = racer->personal_best && !racer->flags && racer->rank.value == 1 &&
                       entry.listed && !entry.board->bots &&
                       boards_place_of(sql, board, entry.time_ms + 1) == 2 &&
                       (entry.board->kind != BOARD_SET_SEED ||
                        sql_number(sql, "SELECT entries FROM boards WHERE id = ?", "i", board) > 1);
}

static BoardRow read_row(Rows rows, AccountId subject, Pool *pool) {
    return (BoardRow){
        .time_ms = row_u32(rows, 0),
        .name = row_text(rows, 1, pool),
        .partner = row_text(rows, 2, pool),
        .run = row_text(rows, 3, pool),
        .date = row_u32(rows, 4),
        .was_paused = row_u32(rows, 5),
        .over_ssh = only_if(row_u32(rows, 8)),
        .flags = some(row_u32(rows, 9)),
        .why_flagged = flags_in_words(row_u32(rows, 9), pool),
        .own = subject && (row_i64(rows, 6) == subject || row_i64(rows, 7) == subject),
    };
}

/* The first row is found by itself, because SQLite would seek to a subquery's row by its time
 * alone. */
static Rows rows_from(Sql *sql, int64_t board, Tie tie, uint32_t limit) {
    Rows buckets = sql_query(sql,
                             "SELECT bucket, entries FROM ties WHERE board = ? AND time_ms = ?"
                             " ORDER BY bucket LIMIT ?",
                             "iui", board, tie.time_ms, (int64_t)tie.before + 1);
    int64_t first_game = bucket_at(sql, buckets, &tie.before) << TIES_SHIFT;
    Rows first =
        sql_query(sql,
                  "SELECT game, player FROM bests WHERE board = ? AND time_ms = ? AND game >= ?"
                  " ORDER BY game, player LIMIT 1 OFFSET ?",
                  "iuiu", board, tie.time_ms, first_game, tie.before);
    if (!sql_next(sql, first))
        return NULL;
    int64_t game = row_i64(first, 0), player = row_i64(first, 1);
    sql_done(first);
    return sql_query(sql,
                     ROW_COLUMNS " WHERE board = ? AND (time_ms, game, player) >= (?, ?, ?)"
                                 " ORDER BY time_ms, game, player LIMIT ?",
                     "iuiiu", board, tie.time_ms, game, player, limit);
}

static void read_average_runs(Sql *sql, int64_t board, BoardRow *row, Pool *pool) {
    AverageRun *runs = POOL_ARRAY(pool, AVERAGE_RUNS, AverageRun);
    Rows rows = sql_query(sql,
                          "SELECT time_ms, dropped, run,"
                          " (SELECT flags FROM runs WHERE runs.game = id) FROM average_runs"
                          " LEFT JOIN games ON id = game"
                          " WHERE board = ? AND last_game = (SELECT id FROM games WHERE run = ?)"
                          " ORDER BY position LIMIT ?",
                          "isu", board, row->run, (uint32_t)AVERAGE_RUNS);
    row->runs = runs;
    while (sql_next(sql, rows)) {
        runs[row->runs_count++] =
            (AverageRun){row_optional(rows, 0), row_u32(rows, 1), row_text(rows, 2, pool)};
        row->flags.value |= row_u32(rows, 3);
    }
    row->why_flagged = flags_in_words(row->flags.value, pool);
}

static void read_rows(Sql *sql, int64_t board, AccountId subject, StoreJob *job) {
    BoardPage *page = &job->reply.board;
    BoardRow *found = POOL_ARRAY(&job->pool, job->query.limit, BoardRow);
    Tie tie = tie_at(sql, board, page->offset);
    uint32_t time_ms = tie.time_ms, place = page->offset - tie.before + 1;
    Rows rows = rows_from(sql, board, tie, job->query.limit);
    for (BoardRow *row = found; sql_next(sql, rows); row++, page->rows_count++) {
        *row = read_row(rows, subject, &job->pool);
        if (row->time_ms != time_ms)
            place = page->offset + page->rows_count + 1;
        row->place = place;
        if (job->query.board.kind == BOARD_AVERAGE)
            read_average_runs(sql, board, row, &job->pool);
        time_ms = row->time_ms;
    }
    page->rows = found;
}

static void read_own_row(Sql *sql, int64_t board, AccountId subject, StoreJob *job) {
    Rows rows = sql_query(sql,
                          ROW_COLUMNS
                          " WHERE (board, time_ms, game, player) = ("
                          " SELECT board, time_ms, game, player FROM " BESTS_OF_PLAYER
                          "  WHERE player = ?2 AND board = ?1"
                          " UNION ALL SELECT board, time_ms, game, player FROM " BESTS_OF_PARTNER
                          "  WHERE partner = ?2 AND partner != 0 AND board = ?1"
                          " ORDER BY 2, 3 LIMIT 1)",
                          "ii", board, subject);
    if (!sql_next(sql, rows))
        return;
    BoardRow own = read_row(rows, subject, &job->pool);
    sql_done(rows);
    own.place = boards_place_of(sql, board, own.time_ms);
    if (job->query.board.kind == BOARD_AVERAGE)
        read_average_runs(sql, board, &own, &job->pool);
    job->reply.board.own = pool_copy(&job->pool, &own, sizeof own);
    job->reply.board.own_count = 1;
}

static void read_day(Sql *sql, int64_t board, StoreJob *job) {
    BoardPage *page = &job->reply.board;
    const char *text = page->board.day;
    Date day = 0;
    date_read_day(&text, &day);
    page->closes_at = some(date_next_midnight(day));
    if (job->now < page->closes_at.value)
        return;
    Rows rows = sql_query(sql,
                          "SELECT maze FROM bests" THEN_JOIN "games ON id = game"
                          " WHERE board = ? AND secret_until <= ? LIMIT 1",
                          "iu", board, job->now);
    while (sql_next(sql, rows))
        page->maze = row_text(rows, 0, &job->pool);
}

void boards_read(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const Query *query = &job->query;
    int64_t board = boards_find(sql, &query->board);
    AccountId subject = accounts_subject(sql, job, NULL);
    job->reply =
        (Message){MSG_BOARD, .board = {leaderboard_describe(&query->board), query->offset}};
    job->reply.board.total =
        (uint32_t)sql_number(sql, "SELECT entries FROM boards WHERE id = ?", "i", board);
    if (query->offset < job->reply.board.total)
        read_rows(sql, board, subject, job);
    if (subject)
        read_own_row(sql, board, subject, job);
    if (query->board.kind == BOARD_DAILY)
        read_day(sql, board, job);
}

BoardOptions boards_describe(const char *key, Pool *pool) {
    Leaderboard *board = POOL_ARRAY(pool, 1, Leaderboard);
    return key && leaderboard_from_key(board, key) ? leaderboard_describe(board)
                                                   : (BoardOptions){0};
}

void boards_list(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    BoardSummary *found = POOL_ARRAY(&job->pool, ROWS_PER_PAGE, BoardSummary);
    BoardList list = {job->query.offset, .boards = found};
    /* An unlisted board is shown only to those who are on it. */
    Rows rows = sql_query(sql,
                          "SELECT key, entries, (SELECT name FROM players WHERE id ="
                          "  (SELECT player FROM bests WHERE board = page.id"
                          "   ORDER BY time_ms, game, player LIMIT 1)),"
                          " (SELECT min(time_ms) FROM bests WHERE board = page.id)"
                          " FROM (SELECT * FROM (SELECT * FROM boards"
                          "  WHERE listed AND entries > 0 AND (?4 OR " IS_SINGLE_RUNS ")"
                          "  ORDER BY last_game DESC, id DESC LIMIT ?1 + ?2) shown"
                          "  UNION ALL SELECT * FROM boards WHERE NOT listed AND id IN"
                          "   (SELECT board FROM bests WHERE player = ?3 UNION ALL"
                          "    SELECT board FROM bests WHERE partner = ?3 AND partner != 0)"
                          "  ORDER BY last_game DESC, id DESC LIMIT ?1 OFFSET ?2) page"
                          " ORDER BY last_game DESC, id DESC",
                          "uuif", (uint32_t)ROWS_PER_PAGE + 1, list.offset, job->query.asker,
                          job->query.averages);
    while (sql_next(sql, rows)) {
        list.more = list.boards_count == ROWS_PER_PAGE;
        if (!list.more)
            found[list.boards_count++] =
                (BoardSummary){boards_describe(row_text(rows, 0, &job->pool), &job->pool),
                               row_u32(rows, 1), row_text(rows, 2, &job->pool), row_u32(rows, 3)};
    }
    job->reply = (Message){MSG_BOARDS, .boards = list};
}
