/* Splits and losses, against a model that looks at the whole run afterwards. */
#include "base/memory.h"
#include "maze/solve.h"
#include "tests/check.h"
#include "tests/unit/recording.h"

enum { MOST_STEPS = 2000 };

/* Where the racer was after each step. Index 0 is go. */
typedef struct {
    Cell cell[MOST_STEPS + 1];
    uint32_t distance[MOST_STEPS + 1], stamp[MOST_STEPS + 1];
    uint32_t steps;
} Path;

static void wander(Recording *recording, uint32_t stray_percent, Random *random, Path *path) {
    const Game *game = &recording->game;
    const Racer *racer = &game->racers[0];
    uint32_t *to_exit = maze_distances(&game->maze, game->maze.exit);
    for (;;) {
        uint32_t at = path->steps = racer->steps;
        assert_true(at < MOST_STEPS);
        path->cell[at] = racer->cell;
        path->distance[at] = to_exit[racer->cell];
        path->stamp[at] = racer->stamp;
        if (game_is_over(game))
            break;
        Direction way = random_below(random, 100) < stray_percent
                            ? (Direction)(1U << random_below(random, 4))
                            : maze_way_nearer(&game->maze, to_exit, racer->cell);
        recording_step(recording, 0, way,
                       random_below(random, 4) ? 0 : random_below(random, 9) * 40);
    }
    free(to_exit);
}

static void check_splits(const Trial *trial, const Path *path) {
    uint32_t route = path->distance[0], count = min_u32(route, MAX_SPLITS), sum = 0;
    assert_int_equal(trial->splits.count, count);
    for (uint32_t i = 0; i < count; i++) {
        /* The first step that has covered so many fifths of the way. */
        uint32_t at = 0;
        while (path->distance[at] * count + route * (i + 1) > route * count)
            at++;
        assert_int_equal(trial->splits.ms[i], path->stamp[at]);
        sum += splits_segment(&trial->splits, i);
    }
    assert_int_equal(sum, path->stamp[path->steps]);
}

static uint32_t list_losses(const Path *path, uint32_t step_ms, Loss *losses) {
    uint32_t count = 0;
    for (uint32_t at = 0, next; at < path->steps; at = next) {
        next = at + 1;
        uint32_t left_at = path->stamp[next] - step_ms;
        if (left_at > path->stamp[at])
            losses[count++] =
                (Loss){LOSS_HESITATION, path->cell[at], path->stamp[at], left_at - path->stamp[at]};
        while (path->distance[next] > path->distance[at])
            next++;
        if (next > at + 1)
            losses[count++] = (Loss){LOSS_WRONG_TURN, path->cell[at], left_at,
                                     path->stamp[next] - left_at, next - at};
    }
    return count;
}

static void check_losses(const Game *game, const Path *path) {
    static Loss losses[MOST_STEPS];
    const Trial *trial = &game->trial;
    uint32_t count = list_losses(path, game->rules.step_ms, losses);
    LossTotal totals[LOSS_KINDS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        totals[losses[i].kind].count++;
        totals[losses[i].kind].lost_ms += losses[i].lost_ms;
        uint32_t place = 0;
        for (uint32_t j = 0; j < count; j++)
            place += losses[j].lost_ms + (j < i) > losses[i].lost_ms;
        if (place < WORST_LOSSES)
            assert_memory_equal(&trial->worst[place], &losses[i], sizeof(Loss));
    }
    assert_memory_equal(trial->totals, totals, sizeof totals);
    assert_int_equal(trial->worst_count, min_u32(count, WORST_LOSSES));
    assert_int_equal(game->par_ms + trial->totals[LOSS_WRONG_TURN].lost_ms +
                         trial->totals[LOSS_HESITATION].lost_ms,
                     game->racers[0].stamp);
}

TEST(splits_and_losses_are_those_of_the_model) {
    static Path path;
    Random random;
    random_open(&random, "trials", "test");
    unsigned short_routes = 0, many_wrong_turns = 0;
    for (uint32_t i = 0; i < 600; i++) {
        SettingsPatch patch = {"solo",
                               {.algorithm = GENERATORS[i % GENERATOR_COUNT].name,
                                .ends = ENDS_NAMES[random_below(&random, ENDS_COUNT)],
                                .width = some(2 + random_below(&random, 10)),
                                .height = some(2 + random_below(&random, 10)),
                                .loops = some(random_below(&random, 3) * 50)}};
        Recording recording;
        recording_begin(&recording, &patch, random_token(&random).text, 1);
        wander(&recording, random_below(&random, 80), &random, &path);
        check_splits(&recording.game.trial, &path);
        check_losses(&recording.game, &path);
        short_routes += path.distance[0] < MAX_SPLITS;
        many_wrong_turns += recording.game.trial.totals[LOSS_WRONG_TURN].count > WORST_LOSSES;
        recording_free(&recording);
    }
    assert_true(short_routes > 5 && many_wrong_turns > 5);
    random_close(&random);
}

TEST(the_last_split_is_the_official_time_when_the_finish_arrives_late) {
    Recording recording;
    recording_begin(&recording, &(SettingsPatch){"solo", {.preset = "easy"}}, "late", 1);
    const Game *game = &recording.game;
    const Racer *racer = &game->racers[0];
    while (!game_is_over(game)) {
        Step step = {maze_way_nearer(&game->maze, game->trial.to_exit, racer->cell),
                     racer->stamp + game->rules.step_ms};
        recording_apply(&recording, (Input){INPUT_STEP, step.stamp + 1000, .step = step});
    }
    assert_memory_equal(&game->trial.splits, (&(Splits){{480, 960, 1440, 1920, 3000}, 5}),
                        sizeof(Splits));
    assert_int_equal(racer->time_ms, 3000);
    recording_free(&recording);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_and_losses_are_those_of_the_model),
        cmocka_unit_test(the_last_split_is_the_official_time_when_the_finish_arrives_late),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
