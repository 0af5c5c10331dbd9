/* Seeds, maze IDs, presets and the search for a route length. */
#include <stdio.h>

#include "maze/choices.h"
#include "maze/id.h"
#include "maze/search.h"
#include "maze/solve.h"
#include "tests/check.h"

static Problem problem;

static bool make_recipe(MazeOptions options, MazeRecipe *recipe) {
    *recipe = maze_recipe_default(&options);
    return maze_recipe_apply(recipe, &options, &OFFLINE_SIZES, &problem);
}

static bool search_to_the_end(MazeSearch *search) {
    while (search->status == SEARCH_GOING)
        maze_search_a_little(search, NULL);
    return search->status == SEARCH_FOUND;
}

TEST(a_plain_seed_stands_as_it_is_and_any_other_becomes_a_token) {
    static const char *const OTHERS[] = {"", "two words", "Zoë", "\xff\n",
                                         "thirty-three-characters-long-seed"};
    MazeSpec spec;
    maze_spec_set_seed(&spec, "Friday-sprint_2");
    assert_string_equal(spec.seed, "Friday-sprint_2");
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        maze_spec_set_seed(&spec, OTHERS[i]);
        assert_true(seed_is_plain(spec.seed));
        assert_string_equal(spec.seed, token_from_text(OTHERS[i]).text);
    }
}

TEST(an_id_names_everything_in_the_spec) {
    static const char *const SEEDS[] = {"a", "-", "a-b-", "thirty-two-characters-long-seed_"};
    for (uint32_t i = 0; i < 132; i++) {
        MazeSpec spec = {&GENERATORS[i % GENERATOR_COUNT], MAZE_MAX_SIDE - i % 2 * 8191,
                         MAZE_MAX_SIDE - i, i % 5 * 25, (Ends)(i % ENDS_COUNT)};
        maze_spec_set_seed(&spec, SEEDS[i % COUNT_OF(SEEDS)]);
        MazeSpec read;
        assert_true(maze_id_parse(maze_id_of(&spec).text, &read, &problem));
        assert_true(read.generator == spec.generator && read.width == spec.width &&
                    read.height == spec.height && read.loops == spec.loops &&
                    read.ends == spec.ends);
        assert_string_equal(read.seed, spec.seed);
    }
}

TEST(an_id_forgives_case_and_spaces_but_hardly_any_slip) {
    MazeSpec spec;
    assert_true(maze_id_parse(" M1-BT-8X4P50-x-R6\r\n", &spec, &problem));
    MazeId id = maze_id_of(&spec);
    assert_string_equal(id.text, "m1-bt-8x4p50-x-r6");

    uint32_t slips = 0, unnoticed = 0;
    for (size_t at = 0; id.text[at]; at++) {
        MazeId wrong = id;
        for (const char *typo = "0123456789abcdefghijklmnopqrstuvwxyz-"; *typo; typo++) {
            wrong.text[at] = *typo;
            slips += *typo != id.text[at];
            unnoticed += *typo != id.text[at] && maze_id_parse(wrong.text, &spec, &problem);
        }
        wrong.text[at] = '\0';
        assert_false(maze_id_parse(wrong.text, &spec, &problem));
    }
    assert_true(unnoticed * 200 < slips);
}

TEST(every_preset_finds_its_band_and_the_id_skips_the_search) {
    for (const Preset *preset = PRESETS; preset < PRESETS + PRESET_COUNT; preset++) {
        assert_true((preset->route_max - preset->route_min) * 10 <= preset->route_min);
        for (int seed = 0; seed < 5; seed++) {
            char text[12];
            snprintf(text, sizeof text, "%d", seed);
            MazeRecipe recipe;
            assert_true(make_recipe((MazeOptions){.preset = preset->name, .seed = text}, &recipe));
            MazeSearch search = {recipe};
            assert_true(search_to_the_end(&search));
            Maze maze = search.maze, again;
            assert_in_range(maze_route_steps(&maze), preset->route_min, preset->route_max);
            assert_true(maze_count_choices(&maze) >= preset->choices);

            MazeId id = maze_id_of(&search.spec);
            assert_true(make_recipe((MazeOptions){.id = id.text}, &recipe));
            assert_int_equal(recipe.route_max, 0);
            maze_build(&recipe.spec, &again, NULL);
            assert_memory_equal(maze.walls, again.walls, maze_cells(&maze));
            maze_free(&maze);
            maze_free(&again);
        }
    }
}

/* Opens a way between two cells of the top row, which dips by `depth` rows. */
static void open_dip(Maze *maze, uint32_t left, uint32_t right, uint32_t depth) {
    Cell cell = left;
    for (uint32_t step = 0; step < 2 * depth + right - left; step++)
        cell = maze_open(maze, cell,
                         step < depth                  ? SOUTH
                         : step < depth + right - left ? EAST
                                                       : NORTH);
}

TEST(only_long_rivals_of_clearly_different_lengths_are_choices) {
    static const struct {
        uint32_t left, right, depth, choices;
    } DIPS[] = {
        {0, 60, 0, 1},  /* the shortest route, of 60 steps */
        {50, 53, 4, 1}, /* a small detour */
        {25, 45, 1, 1}, /* hardly longer */
        {2, 22, 4, 2},  /* 68 steps */
        {1, 47, 5, 2},  /* hardly longer than that */
        {0, 58, 16, 2}, /* too long */
    };
    Maze maze;
    maze_init(&maze, 61, 17);
    maze.exit = 60;
    for (size_t i = 0; i < COUNT_OF(DIPS); i++) {
        open_dip(&maze, DIPS[i].left, DIPS[i].right, DIPS[i].depth);
        assert_int_equal(maze_count_choices(&maze), DIPS[i].choices);
    }
    maze_free(&maze);
}

TEST(a_band_that_cannot_be_met_says_why) {
    MazeRecipe recipe;
    MazeOptions options = {
        .algorithm = "binary-tree", .width = some(6), .height = some(6), .seed = "a"};
    static const char *const HOPELESS[][2] = {{"1-9", "from 10 to 35"},
                                              {"36-99", "from 10 to 35"},
                                              {"11", "even"},
                                              {"20-12", "backwards"}};
    for (size_t i = 0; i < COUNT_OF(HOPELESS); i++) {
        assert_true(maze_options_read_route(&options, HOPELESS[i][0], &problem));
        assert_false(make_recipe(options, &recipe));
        assert_mentions(problem.text, HOPELESS[i][1]);
    }

    assert_true(maze_options_read_route(&options, "20-30", &problem));
    assert_true(make_recipe(options, &recipe));
    MazeSearch search = {recipe};
    assert_false(search_to_the_end(&search));
    assert_mentions(search.problem.text, "the 20000 mazes tried had routes of 10 to 10 steps");
}

TEST(no_options_is_normal_and_any_shape_is_the_users_own) {
    MazeRecipe recipe;
    assert_true(make_recipe((MazeOptions){0}, &recipe));
    assert_string_equal(recipe.preset->name, "normal");

    MazeOptions wider = {.width = some(40)};
    assert_true(maze_recipe_apply(&recipe, &wider, &OFFLINE_SIZES, &problem));
    assert_true(!recipe.preset && recipe.route_max == 0);
    assert_string_equal(recipe.spec.generator->name, "mixed");

    assert_true(make_recipe(wider, &recipe));
    assert_string_equal(recipe.spec.generator->name, "backtracker");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_seed_stands_as_it_is_and_any_other_becomes_a_token),
        cmocka_unit_test(an_id_names_everything_in_the_spec),
        cmocka_unit_test(an_id_forgives_case_and_spaces_but_hardly_any_slip),
        cmocka_unit_test(every_preset_finds_its_band_and_the_id_skips_the_search),
        cmocka_unit_test(only_long_rivals_of_clearly_different_lengths_are_choices),
        cmocka_unit_test(a_band_that_cannot_be_met_says_why),
        cmocka_unit_test(no_options_is_normal_and_any_shape_is_the_users_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
