/* The flags against the bots' play. MAZERACE_SEEDS sets how many mazes of each preset are tried. */
#include <stdio.h>

#include "game/planner.h"
#include "game/run_flags.h"
#include "game/setup.h"
#include "tests/check.h"
#include "tests/sim/seeds.h"

enum { NO_LOOK = 1 << FLAG_NO_LOOK, NO_HESITATION = 1 << FLAG_NO_HESITATION };

static const Rules USUAL = {
    .step_ms = 80, .lag_allowance_ms = 400, .time_limit_ms = UINT32_MAX / 2};

/* Draws the maze as a server does for a first sight run. Pair with setup_free. */
static void draw_maze(Setup *setup, const char *preset, uint32_t number) {
    Settings settings;
    Problem problem;
    char seed[16];
    snprintf(seed, sizeof seed, "%u", number);
    assert_true(settings_create(&settings, &(SettingsPatch){.maze.preset = preset}, &problem));
    setup_begin_fresh(setup, &settings, token_from_text(seed));
    while (setup->search.status == SEARCH_GOING)
        setup_continue(setup, NULL);
    assert_int_equal(setup->search.status, SEARCH_FOUND);
}

typedef struct {
    const char *strategy, *skill;
    uint32_t look_ms;   /* a wait before the first step */
    uint32_t jitter_ms; /* a wait before every step */
} Play;

static RunFlags flags_of(const Maze *maze, Rules rules, Play play, uint32_t number) {
    BotProfile profile;
    Problem problem;
    Planner planner;
    Trial trial;
    Pacing pacing = {0};
    Racer racer = {.cell = maze->start};
    char seed[16];
    snprintf(seed, sizeof seed, "%u", number);
    assert_true(profile_named(&profile, play.strategy, play.skill, &problem));
    planner_init(&planner, profile, seed);
    planner_prepare(&planner, maze);
    trial_init(&trial, maze);
    while (racer.status == RACER_RACING) {
        Outlook outlook = {maze, &rules, &racer, rules.fog ? NULL : trial.to_exit};
        Intent intent = planner_next(&planner, &outlook);
        Step step = {intent.direction, rules_stamp(&rules, &racer, intent.asked_ms) +
                                           play.jitter_ms + (racer.steps ? 0 : play.look_ms)};
        assert_int_equal(rules_step(&rules, maze, &racer, step, step.stamp), STEP_ACCEPTED);
        trial_follow(&trial, &rules, &racer);
        pacing_follow(&pacing, maze, &rules, &racer, &trial);
    }
    trial_free(&trial);
    planner_free(&planner);
    return pacing_flags(&pacing, &rules, &racer);
}

TEST(a_solver_at_par_is_flagged_and_no_explorer_is) {
    static const char *const SKILLS[] = {"easy", "medium", "hard", "expert"};
    Rules rules[] = {USUAL, USUAL, USUAL};
    rules[1].step_ms = 10;
    rules[2].fog = 5;
    for (const Preset *preset = PRESETS; preset < PRESETS + PRESET_COUNT; preset++) {
        bool is_short = preset == PRESETS, is_large = preset->width > 20;
        uint32_t mazes = seeds_wanted(20) / (is_large ? 10 : 1), explorers = 0, flagged = 0,
                 caught = 0;
        for (uint32_t number = 0; number < mazes; number++) {
            Setup setup;
            draw_maze(&setup, preset->name, number);
            const Maze *maze = &setup.search.maze;
            caught += flags_of(maze, USUAL, (Play){"optimal"}, number) ==
                      (is_short ? NO_LOOK : NO_LOOK | NO_HESITATION);
            for (size_t skill = 0; skill < COUNT_OF(SKILLS); skill++)
                for (size_t i = 0; i < COUNT_OF(rules); i++, explorers++)
                    flagged +=
                        flags_of(maze, rules[i], (Play){"explorer", SKILLS[skill]}, number) != 0;
            setup_free(&setup);
        }
        print_message("%s: flagged %u of %u solvers, and %u of %u explorers\n", preset->name,
                      caught, mazes, flagged, explorers);
        assert_int_equal(caught, mazes);
        assert_int_equal(flagged, 0);
    }
}

TEST(a_look_at_the_maze_or_a_slow_pace_clears_a_flawless_run) {
    Setup easy, normal;
    draw_maze(&easy, "easy", 1);
    draw_maze(&normal, "normal", 1);
    Rules slow = USUAL, foggy = USUAL;
    slow.step_ms = 160;
    foggy.fog = 5;
    /* With turns queued ahead, a person can run without a stop once they have had a look. */
    assert_int_equal(flags_of(&easy.search.maze, USUAL, (Play){"optimal", .look_ms = 160}, 1), 0);
    const Maze *maze = &normal.search.maze;
    assert_int_equal(flags_of(maze, USUAL, (Play){"optimal", .look_ms = 1000}, 1), 0);
    assert_int_equal(flags_of(maze, USUAL, (Play){"optimal", .look_ms = 300}, 1), NO_HESITATION);
    assert_int_equal(flags_of(maze, USUAL, (Play){"optimal", .jitter_ms = 10}, 1), NO_HESITATION);
    assert_int_equal(flags_of(maze, slow, (Play){"optimal"}, 1), 0);
    assert_true(flags_of(maze, foggy, (Play){"optimal"}, 1) & NO_HESITATION);
    setup_free(&easy);
    setup_free(&normal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solver_at_par_is_flagged_and_no_explorer_is),
        cmocka_unit_test(a_look_at_the_maze_or_a_slow_pace_clears_a_flawless_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
