/* Ratings, and the ledger of the games that made them. Applying the ledger's places in order gives
 * every rating again, so it is never dropped with its games' replays. */
#include "protocol/ratings.h"

#include "server/store/tables.h"

enum { MOST_MEETINGS_IN_A_DAY = 10 };

#define ROW_COLUMNS "SELECT mu, sigma, games, name FROM ratings JOIN players ON id = player"

static Rating read_rating(Rows rows) {
    return (Rating){row_double(rows, 0), row_double(rows, 1), row_u32(rows, 2)};
}

static Rating load(Sql *sql, AccountId player, bool bots) {
    Rating rating = NEW_RATING;
    Rows rows = sql_query(sql, ROW_COLUMNS " WHERE bots = ? AND player = ?", "fi", bots, player);
    while (sql_next(sql, rows))
        rating = read_rating(rows);
    return rating;
}

void ratings_put(Sql *sql, AccountId player, bool bots, Rating rating) {
    if (rating.games == 0)
        sql_send(sql, "DELETE FROM ratings WHERE bots = ? AND player = ?", "fi", bots, player);
    else
        sql_send(sql,
                 "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (bots, player)"
                 " DO UPDATE SET mu = ?3, sigma = ?4, games = ?5, number = ?6",
                 "fidduu", bots, player, rating.mu, rating.sigma, rating.games,
                 rating_number(rating));
}

void ratings_look_up(Store *store, StoreJob *job) {
    job->rating.rating = load(&store->sql, job->rating.player, job->rating.is_bot);
}

/* Those who ran out of time come after the finishers, and those who gave up or left come last. */
static uint32_t place_of(const Replay *replay, uint32_t racer) {
    const ReplayPlayer *own = &replay->players[racer];
    uint32_t ahead = 0;
    for (uint32_t i = 0; i < replay->players_count; i++)
        ahead += replay->players[i].place.set ||
                 (replay->players[i].status == RACER_TIMED_OUT && own->status != RACER_TIMED_OUT);
    return value_or(own->place, ahead + 1);
}

static bool has_met_all_enough(Sql *sql, const SavedGame *saved, uint32_t racer) {
    Date midnight = date_next_midnight(saved->replay.date) - SECONDS_IN_A_DAY;
    for (uint32_t other = 0; other < saved->replay.players_count; other++)
        if (other != racer &&
            sql_number(sql,
                       "SELECT count(*) FROM rating_ledger one JOIN rating_ledger other"
                       " ON other.run = one.run AND other.player = ?1"
                       " WHERE one.player = ?2 AND one.bots = ?3 AND one.date >= ?4",
                       "iifu", saved->racers[other].account, saved->racers[racer].account,
                       saved->replay.players[0].bot, midnight) < MOST_MEETINGS_IN_A_DAY)
            return false;
    return true;
}

/* Such a game says nothing of skill, and yet it would shrink the doubt, which raises a rating. */
static bool is_tie_without_finisher(const Replay *replay) {
    for (uint32_t i = 0; i < replay->players_count; i++)
        if (replay->players[i].place.set || place_of(replay, i) != 1)
            return false;
    return true;
}

/* Returns whether the game is in the ledger. */
static bool recall_changes(Sql *sql, SavedGame *saved) {
    bool found = false;
    Rows rows =
        sql_query(sql, "SELECT mu, sigma, games, before, player FROM rating_ledger WHERE run = ?",
                  "s", saved->replay.run);
    for (; sql_next(sql, rows); found = true)
        for (uint32_t i = 0; i < saved->replay.players_count; i++)
            if (saved->racers[i].account == row_i64(rows, 4))
                saved->racers[i].rating =
                    (RatingChange){rating_show(read_rating(rows)), row_u32(rows, 3)};
    return found;
}

void ratings_count_game(Sql *sql, SavedGame *saved) {
    const Replay *replay = &saved->replay;
    uint32_t count = replay->players_count, places[RATED_MOST_RACERS];
    bool bots = replay->players[0].bot;
    if (recall_changes(sql, saved))
        return;
    saved->why_unrated = is_tie_without_finisher(replay) ? "nobody finished, and all tied" : NULL;
    for (uint32_t i = 0; i < count; i++)
        if (has_met_all_enough(sql, saved, i))
            saved->why_unrated = "the same racers have met 10 times today";
    if (saved->why_unrated)
        return;

    Rating ratings[RATED_MOST_RACERS];
    for (uint32_t i = 0; i < count; i++) {
        places[i] = place_of(replay, i);
        ratings[i] = load(sql, saved->racers[i].account, bots);
        saved->racers[i].rating.before = rating_number(ratings[i]);
    }
    ratings_update(ratings, places, count);
    transaction_lock(sql, LOCK_LEDGER); /* Rerating needs each game's rows to be together. */
    for (uint32_t i = 0; i < count; i++) {
        SavedRacer *racer = &saved->racers[i];
        racer->rating.shown = rating_show(ratings[i]);
        sql_send(sql,
                 "INSERT INTO rating_ledger (run, player, bots, date, place, racers, before, after,"
                 " mu, sigma, games) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 "sifuuuuuddu", replay->run, racer->account, bots, replay->date, places[i], count,
                 racer->rating.before, racer->rating.shown.rating, ratings[i].mu, ratings[i].sigma,
                 ratings[i].games);
        ratings_put(sql, racer->account, bots, ratings[i]);
    }
}

static RatingRow read_row(Rows rows, Pool *pool) {
    Rating rating = read_rating(rows);
    return (RatingRow){rating_show(rating), .name = row_text(rows, 3, pool), .mu = rating.mu,
                       .sigma = rating.sigma};
}

static uint32_t ladder_place(Sql *sql, bool bots, uint32_t number) {
    return 1 + (uint32_t)sql_number(sql,
                                    "SELECT count(*) FROM ratings WHERE bots = ? AND number > ?",
                                    "fu", bots, number);
}

/* Returns NULL for a player who is not on this ladder. */
static const RatingRow *read_own_row(Sql *sql, AccountId player, StoreJob *job) {
    bool bots = job->query.board.bots;
    RatingRow *own = NULL;
    Rows rows = sql_query(sql, ROW_COLUMNS " WHERE bots = ? AND player = ?", "fi", bots, player);
    while (sql_next(sql, rows)) {
        own = POOL_ARRAY(&job->pool, 1, RatingRow);
        *own = read_row(rows, &job->pool);
        own->place = ladder_place(sql, bots, own->shown.rating);
    }
    return own;
}

void ratings_read_ladder(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const Query *query = &job->query;
    RatingRow *found = POOL_ARRAY(&job->pool, query->limit, RatingRow);
    Ratings page = {query->board.bots, query->offset, .rows = found};
    page.total =
        (uint32_t)sql_number(sql, "SELECT count(*) FROM ratings WHERE bots = ?", "f", page.bots);
    page.own = read_own_row(sql, accounts_subject(sql, job, NULL), job);
    Rows rows = sql_query(sql,
                          "SELECT mu, sigma, games, (SELECT name FROM players WHERE id = player)"
                          " FROM (SELECT * FROM ratings WHERE bots = ? ORDER BY number DESC, player"
                          "  LIMIT ? OFFSET ?) page ORDER BY number DESC, player",
                          "fuu", page.bots, query->limit, page.offset);
    for (RatingRow *row = found; sql_next(sql, rows); row++, page.rows_count++) {
        *row = read_row(rows, &job->pool);
        if (row == found)
            row->place = ladder_place(sql, page.bots, row->shown.rating);
        else if (row->shown.rating == row[-1].shown.rating)
            row->place = row[-1].place;
        else
            row->place = page.offset + page.rows_count + 1;
    }
    job->reply = (Message){MSG_RATINGS, .ratings = page};
}

void ratings_read_history(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const Query *query = &job->query;
    RatedGame *found = POOL_ARRAY(&job->pool, query->limit, RatedGame);
    RatingHistory history = {NULL, query->board.bots, query->offset, .rows = found};
    AccountId player = accounts_need_subject(sql, job, &history.name);
    history.own = read_own_row(sql, player, job);
    history.total = history.own ? history.own->shown.games : 0;
    Rows rows = sql_query(sql,
                          "SELECT run, date, place, racers, before, after FROM rating_ledger"
                          " WHERE player = ? AND bots = ? AND counts"
                          " ORDER BY id DESC LIMIT ? OFFSET ?",
                          "ifuu", player, history.bots, query->limit, history.offset);
    while (sql_next(sql, rows))
        found[history.rows_count++] = (RatedGame){row_text(rows, 0, &job->pool),
                                                  row_u32(rows, 1),
                                                  row_u32(rows, 2),
                                                  row_u32(rows, 3),
                                                  row_u32(rows, 4),
                                                  row_u32(rows, 5)};
    job->reply = (Message){MSG_RATING_HISTORY, .rating_history = history};
}
