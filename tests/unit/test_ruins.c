/* The levels of the ruins, their rules, and what a pair needs each other for. */
#include <stdio.h>

#include "game/ruins/guide.h"
#include "game/ruins/play.h"
#include "game/setup.h"
#include "maze/solve.h"
#include "protocol/chart.h"
#include "render/prose.h"
#include "tests/check.h"

static Game level_from(uint32_t level, uint32_t seed) {
    char text[12];
    snprintf(text, sizeof text, "%u", seed);
    Settings settings;
    Problem problem;
    SettingsPatch patch = {"ruins", {.preset = LEVEL_PRESETS[level - 1].name, .seed = text}};
    assert_true(settings_create(&settings, &patch, &problem));
    Setup setup;
    setup_begin_for(&setup, &settings, (Token){0});
    setup_continue(&setup, NULL);
    assert_int_equal(setup.search.status, SEARCH_FOUND);
    Game game;
    Rules rules = settings_rules(&settings);
    game_init(&game, settings.mode, &rules, &setup.search.maze, &setup.quest, ROLE_COUNT);
    assert_int_equal(game.quest.level, level);
    return game;
}

static uint32_t count_features(const Quest *quest, FeatureKind kind) {
    uint32_t count = 0;
    for (size_t i = 0; i < quest->feature_count; i++)
        count += quest->features[i].kind == kind;
    return count;
}

static Verdict walk(Game *game, Direction way) {
    uint32_t stamp = game->racers[EXPLORER].stamp + game->rules.step_ms;
    return game_apply(game, &(Input){INPUT_STEP, stamp, EXPLORER, {way, stamp}});
}

static Verdict act(Game *game, RuinsAction action, uint32_t number) {
    return game_apply(game, &(Input){INPUT_ACT, .racer = EXPLORER, .action = action + number});
}

static void put_explorer(Game *game, Cell cell) {
    game->journey.place.cell = game->racers[EXPLORER].cell = cell;
}

static const Feature *first_of(const Game *game, FeatureKind kind) {
    const Feature *feature = game->quest.features;
    while (feature->kind != kind)
        feature++;
    return feature;
}

/* Even a pick that never broke would lead past no door. */
static void assert_each_door_is_needed(const Game *game) {
    Maze maze = game->maze;
    for (const Feature *seal = game->quest.features; seal->kind == FEATURE_SEAL; seal++) {
        maze.walls[seal->cell] |= (uint8_t)seal->side;
        maze.walls[maze_neighbour(&maze, seal->cell, seal->side)] |=
            (uint8_t)direction_opposite(seal->side);
        assert_int_equal(maze_route_steps(&maze), UNREACHABLE);
        maze_open(&maze, seal->cell, seal->side);
    }
}

TEST(each_level_holds_its_ideas_and_needs_no_guess) {
    for (uint32_t level = 1; level <= LEVEL_COUNT; level++) {
        const RuinsLevel *wanted = &RUINS_LEVELS[level - 1];
        for (uint32_t seed = 0; seed < 40; seed++) {
            Game game = level_from(level, seed);
            assert_int_equal(count_features(&game.quest, FEATURE_SEAL), wanted->seals);
            assert_int_equal(count_features(&game.quest, FEATURE_MONSTER), wanted->patrols * BEATS);
            assert_each_door_is_needed(&game);
            Proof proof = guide_prove(&game.quest, &game.maze);
            assert_true(proof.won && proof.probes > 0 && proof.turns >= game.quest.par_turns);
            assert_int_equal(proof.rubble_met, wanted->rubble);
            assert_int_equal(proof.sleepers_met, wanted->sleepers);
            game_free(&game);
        }
    }
}

TEST(the_old_map_has_no_start_and_nothing_new) {
    uint32_t start_comes_first = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        Game game = level_from(LEVEL_COUNT, seed);
        Pool pool = {0};
        Chart chart = chart_of_old_map(&game, &pool);
        assert_false(chart.start.set);
        for (uint32_t i = 0; i < chart.features_count; i++)
            assert_true(chart.features[i].kind <= FEATURE_SEAL &&
                        (i == 0 || chart.features[i - 1].cell <= chart.features[i].cell));
        const Feature *hole = first_of(&game, FEATURE_HOLE),
                      *rubble = first_of(&game, FEATURE_RUBBLE);
        assert_true(chart.walls[hole->cell] & hole->side);
        assert_false(chart.walls[rubble->cell] & rubble->side);
        start_comes_first += chart.features[0].cell == game.maze.start;
        pool_free(&pool);
        game_free(&game);
    }
    assert_true(start_comes_first < 5);
}

TEST(the_guide_hears_just_the_landmarks_that_the_prose_gives_a_sound) {
    for (uint32_t i = 0; i < RUINS_LANDMARKS; i++) {
        Feature landmark = {FEATURE_LANDMARK};
        assert_true(feature_set_name(&landmark, RUINS_LANDMARK_NAMES[i]));
        assert_int_equal(LANDMARK_WORDS[landmark.which].sound != NULL, i < HEARD_LANDMARKS);
    }
}

TEST(the_right_stone_opens_a_door_and_three_strikes_lose) {
    Game game = level_from(3, 1);
    const Feature *seal = game.quest.features;
    assert_int_equal(act(&game, ACT_PRESS, RED), STEP_NO_USE);
    put_explorer(&game, seal->cell);
    assert_int_equal(walk(&game, seal->side), STEP_LOCKED);
    assert_int_equal(act(&game, ACT_PRESS, seal_answer(&game.quest, seal)), STEP_ACCEPTED);
    assert_int_equal(walk(&game, seal->side), STEP_ACCEPTED);

    put_explorer(&game, (++seal)->cell);
    for (uint32_t strike = 1; strike <= MOST_STRIKES; strike++) {
        assert_false(game_is_over(&game));
        act(&game, ACT_PRESS, (seal_answer(&game.quest, seal) + strike) % COLOUR_COUNT);
    }
    assert_int_equal(game.racers[NAVIGATOR].status, RACER_LOST);
    assert_int_equal(act(&game, ACT_PRESS, seal_answer(&game.quest, seal)), STEP_NOT_RACING);
    game_free(&game);
}

TEST(each_tool_works_once_and_costs_time) {
    Game game = level_from(LEVEL_COUNT, 1);
    const Feature *rubble = first_of(&game, FEATURE_RUBBLE);
    for (int i = 0; i < 2; i++, rubble++) {
        put_explorer(&game, rubble->cell);
        assert_int_equal(walk(&game, rubble->side), STEP_INTO_WALL);
        assert_int_equal(act(&game, ACT_DIG, (uint32_t)direction_index(rubble->side)),
                         i ? STEP_NO_USE : STEP_ACCEPTED);
        assert_int_equal(walk(&game, rubble->side), i ? STEP_INTO_WALL : STEP_ACCEPTED);
    }
    const Feature *sleeper = first_of(&game, FEATURE_SLEEPER);
    for (uint32_t i = 0; i < 2; i++, sleeper++) {
        Direction out = sides_first(maze_exits(&game.maze, sleeper->cell));
        put_explorer(&game, maze_neighbour(&game.maze, sleeper->cell, out));
        assert_int_equal(act(&game, ACT_LURE, (uint32_t)direction_index(direction_opposite(out))),
                         i ? STEP_NO_USE : STEP_ACCEPTED);
        walk(&game, direction_opposite(out));
        assert_int_equal(game.journey.strikes, i);
    }
    assert_int_equal(coop_penalty_ms(&game), 2 * TOOL_PENALTY_MS + STRIKE_PENALTY_MS);
    game_free(&game);
}

/* A silent explorer's turns and strikes tell a clever navigator a lot. So this one is simply given
 * the explorer's place, the rubble and the holes, and learns from each strike. Only the runes and
 * the snores go unreported. */
static bool wins_without_reports(Game *game, Random *random) {
    Guide guide;
    guide_init(&guide, &game->quest, &game->maze);
    uint32_t stones[COLOUR_COUNT] = {RED, BLUE, GREEN, SILVER, AMBER, VIOLET}, tried = 0;
    while (!game_is_over(game)) {
        Place place = game->journey.place;
        Senses senses = ruins_sense(&game->quest, &game->maze, place.cell);
        if (senses.seal) {
            if (tried == 0)
                random_shuffle(random, stones, COLOUR_COUNT);
            act(game, ACT_PRESS, stones[tried++]);
            continue;
        }
        tried = 0;
        memset(guide.possible, 0, maze_cells(&game->maze));
        guide.possible[place.cell] = 1;
        for (Sides sides = senses.snores; sides; sides &= sides - 1)
            if (!guide.quest.sites[maze_neighbour(&game->maze, place.cell, sides_first(sides))]
                     .sleeper)
                senses.snores &= ~sides_first(sides);
        guide_take_report(&guide, &senses);
        Buffer plan = {0};
        assert_true(guide_plan(&guide, place.beat, &plan));
        assert_int_equal(walk(game, plan.bytes[0]), STEP_ACCEPTED);
        if (game->journey.last_turn.kind == TURN_CAUGHT)
            guide.quest.sites[maze_neighbour(&game->maze, place.cell, plan.bytes[0])].sleeper = 1;
        buffer_free(&plan);
    }
    guide_free(&guide);
    return game_has_finisher(game);
}

TEST(an_explorer_who_only_obeys_seldom_wins_the_last_level) {
    Random random;
    random_open(&random, "guesses", "test");
    for (uint32_t level = 2; level <= LEVEL_COUNT; level += LEVEL_COUNT - 2) {
        uint32_t seeds = level == LEVEL_COUNT ? 500 : 10, wins = 0;
        for (uint32_t seed = 0; seed < seeds; seed++) {
            Game game = level_from(level, seed);
            wins += wins_without_reports(&game, &random);
            game_free(&game);
        }
        print_message("level %u: %u wins in %u\n", level, wins, seeds);
        /* The same navigator always wins a level with no runes or snores. */
        assert_true(level == LEVEL_COUNT ? wins < seeds / 20 : wins == seeds);
    }
    random_close(&random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_holds_its_ideas_and_needs_no_guess),
        cmocka_unit_test(the_old_map_has_no_start_and_nothing_new),
        cmocka_unit_test(the_guide_hears_just_the_landmarks_that_the_prose_gives_a_sound),
        cmocka_unit_test(the_right_stone_opens_a_door_and_three_strikes_lose),
        cmocka_unit_test(each_tool_works_once_and_costs_time),
        cmocka_unit_test(an_explorer_who_only_obeys_seldom_wins_the_last_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
