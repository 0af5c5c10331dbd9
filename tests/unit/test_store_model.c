/* The store's boards under random saves, against a plain sorted list. */
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "tests/check.h"
#include "tests/unit/records.h"

enum { PLAYERS = 130, GAMES = 500, MOST_PARTS = 4, PAGE = 3, KEEP_BYTES = 20000 };

typedef struct {
    uint32_t time_ms, game;
    AccountId player, partner;
} Best;

typedef struct {
    Leaderboard board;
    Best bests[GAMES];
    uint32_t count;
} Model;

static int by_time_then_age(const void *left, const void *right) {
    const Best *a = left, *b = right;
    if (a->time_ms != b->time_ms)
        return a->time_ms < b->time_ms ? -1 : 1;
    return a->game != b->game ? (int)a->game - (int)b->game : (int)(a->player - b->player);
}

static Best *best_of(Model *model, Best entry) {
    Best *best = model->bests;
    while (best < model->bests + model->count &&
           (best->player != entry.player || best->partner != entry.partner))
        best++;
    return best;
}

static void enter(Model *model, Best entry) {
    Best *best = best_of(model, entry);
    bool is_first = best == model->bests + model->count;
    model->count += is_first;
    if (is_first || entry.time_ms < best->time_ms)
        *best = entry;
    qsort(model->bests, model->count, sizeof(Best), by_time_then_age);
}

static uint32_t place_of(const Model *model, uint32_t time_ms) {
    uint32_t place = 1;
    for (uint32_t i = 0; i < model->count; i++)
        place += model->bests[i].time_ms < time_ms;
    return place;
}

/* Many are equal, and most lie on either side of the edge of a tally's bucket. */
static uint32_t any_time(Random *random) {
    static const uint32_t EDGES[] = {256, 512, 65536, 65536 + 256, 2 * 65536, 300 * 65536};
    if (random_below(random, 4) == 0)
        return 1 + random_below(random, 3 * 65536);
    return EDGES[random_below(random, COUNT_OF(EDGES))] - 1 + random_below(random, 3);
}

/* Has no player if the part earns no place on a board. */
static Best entry_for(const StoreJob *job, uint32_t game, const Part *parts, uint32_t index) {
    Best entry = {parts[index].time_ms, game, parts[index].account};
    if (!job->game.replay.ranked || !entry.time_ms)
        return (Best){0};
    if (!job->game.board.mode->has_roles)
        return entry;
    bool in_order = parts[0].account < parts[1].account;
    entry.player = parts[!in_order].account;
    entry.partner = parts[in_order].account;
    return entry.player == entry.partner ? (Best){0} : entry;
}

/* `models` are of people and of bots. */
static void save_any_game(Store *store, Model models[2], uint32_t game, Random *random) {
    const Mode *mode = models->board.mode;
    uint32_t count =
        mode->id == MODE_RACE ? 1 + random_below(random, MOST_PARTS) : mode->most_racers;
    Part parts[MOST_PARTS] = {0};
    /* A few play often, so that they improve, and meet themselves. */
    for (uint32_t i = 0; i < count; i++)
        parts[i] =
            (Part){random_below(random, random_below(random, 3) ? PLAYERS + 1 : 4),
                   random_below(random, 10) ? any_time(random) : 0, !random_below(random, 8)};
    bool pair_has_bot = mode->has_roles && (parts[0].bot || parts[1].bot);
    if (mode->has_roles)
        parts[1].time_ms = parts[0].time_ms;
    StoreJob *job = records_game(game, models->board, parts, count);
    job->game.replay.ranked = random_below(random, 10) > 0;
    assert_int_equal(records_run(store, job)->refusal, ERROR_NONE);

    for (uint32_t i = 0; i < count; i++)
        if (entry_for(job, game, parts, i).player)
            enter(&models[parts[i].bot || pair_has_bot], entry_for(job, game, parts, i));
    for (uint32_t i = 0; i < count; i++) {
        const SavedRacer *told = &job->game.racers[i];
        Model *model = &models[parts[i].bot || pair_has_bot];
        Best entry = entry_for(job, game, parts, i);
        assert_int_equal(told->rank.set, entry.player != 0);
        if (entry.player)
            assert_int_equal(told->rank.value, place_of(model, best_of(model, entry)->time_ms));
        if (entry.player && !mode->is_trial)
            assert_int_equal(told->personal_best, !by_time_then_age(best_of(model, entry), &entry));
    }
    if (random_below(random, 5) == 0)
        assert_int_equal(records_run(store, job)->refusal,
                         ERROR_NONE); /* The model takes no notice of this. */
    store_job_free(job);
}

static void assert_named(const char *name, AccountId account) {
    char expected[24] = "";
    if (account)
        snprintf(expected, sizeof expected, "p%d", (int)account);
    assert_string_equal(name ? name : "", expected);
}

static bool belongs_to(const Best *best, AccountId account) {
    return account && (best->player == account || best->partner == account);
}

static void check_row(const Model *model, const Best *best, const BoardRow *row, AccountId asker) {
    assert_int_equal(row->time_ms, best->time_ms);
    assert_int_equal(row->place, place_of(model, best->time_ms));
    assert_string_equal(row->run, records_run_id(best->game).text);
    assert_named(row->name, best->player);
    assert_named(row->partner, best->partner);
    assert_int_equal(row->own, belongs_to(best, asker));
}

static void check_page(Store *store, const Model *model, Query query) {
    query.board = model->board;
    StoreJob *job = records_ask(store, STORE_READ_BOARD, query);
    const BoardPage *page = &job->reply.board;
    assert_int_equal(job->refusal, ERROR_NONE);
    assert_int_equal(page->total, model->count);
    assert_int_equal(page->rows_count,
                     min_u32(query.limit, model->count - min_u32(model->count, query.offset)));
    for (uint32_t i = 0; i < page->rows_count; i++)
        check_row(model, &model->bests[query.offset + i], &page->rows[i], query.asker);

    uint32_t own = 0;
    while (own < model->count && !belongs_to(&model->bests[own], query.asker))
        own++;
    assert_int_equal(page->own_count, own < model->count);
    if (page->own_count)
        check_row(model, &model->bests[own], page->own, query.asker);
    store_job_free(job);
}

static void check_board(Store *store, const Model *model) {
    for (uint32_t offset = 0; offset <= max_u32(model->count + 1, PLAYERS); offset++)
        check_page(store, model, (Query){offset % (PLAYERS + 1), .offset = offset, .limit = PAGE});
    check_page(store, model, (Query){.limit = ROWS_PER_PAGE});
    for (uint32_t i = 0; i < model->count; i++)
        assert_true(records_have_run(store, records_run_id(model->bests[i].game).text));
}

static void check_retention(Store *store, uint32_t newest) {
    assert_true(records_have_run(store, records_run_id(newest).text));
    assert_in_range(records_loose_bytes(store), 0, KEEP_BYTES);
}

static void follow_the_model(ModeId mode) {
    Random random;
    random_open(&random, MODES[mode].name, "test");
    Store *store = records_open(KEEP_BYTES);
    records_add_players(store, PLAYERS);
    Model models[2] = {{records_board(mode)}, {records_board(mode)}};
    models[1].board.bots = true;
    for (uint32_t game = 1; game <= GAMES; game++) {
        save_any_game(store, models, game, &random);
        check_retention(store, game);
        if (game % 100 != 0 && game > 3)
            continue;
        check_board(store, &models[0]);
        check_board(store, &models[1]);
        records_audit(store);
    }
    assert_true(models[0].count > ROWS_PER_PAGE && models[1].count > PAGE);
    /* Games were dropped, and no more than had to be. */
    assert_true(sql_number(&store->sql, "SELECT count(*) FROM games", "") < GAMES);
    assert_true(records_loose_bytes(store) > KEEP_BYTES - 2000);
    store_close(store);
    random_close(&random);
}

TEST(boards_of_time_trials_follow_the_model) {
    follow_the_model(MODE_SOLO);
}

TEST(boards_of_races_follow_the_model) {
    follow_the_model(MODE_RACE);
}

TEST(boards_of_pairs_follow_the_model) {
    follow_the_model(MODE_COOP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boards_of_time_trials_follow_the_model),
        cmocka_unit_test(boards_of_races_follow_the_model),
        cmocka_unit_test(boards_of_pairs_follow_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
