/* Time attacks and heats: attempts, points, order and what a restart gives back. */
#include "tests/check.h"
#include "tests/unit/contest.h"

static Permission permitted(Contest *contest, uint32_t seed) {
    return event_permits(&contest->event, contest->event.entrants[seed - 1], contest->now,
                         &(Optional){0}, &contest->problem);
}

TEST(a_time_attack_orders_by_mazes_finished_and_then_the_sum_of_bests) {
    Contest *contest = contest_new(contest_plan(EVENT_TIME_ATTACK), 5);
    contest_play(contest, 0, OUTCOMES({1, 10}));
    contest_play(contest, 0, OUTCOMES({3, 400}));
    const char *best = contest_play(contest, 1, OUTCOMES({3, 100}));
    contest_play(contest, 1, OUTCOMES({3, 900}));
    contest_play(contest, 0, OUTCOMES({2, 250}));
    contest_play(contest, 1, OUTCOMES({2, 250}));
    contest_play(contest, 0, OUTCOMES({4, NO_FINISH}));
    assert_string_equal(contest_order(contest), "p3:1 p2:1 p1:3 p4:- p5:-");

    assert_true(contest_judge(contest, FACT_DISQUALIFIED, best, 3));
    assert_int_equal(contest_score(contest, 3)->total_ms, 1300);
    assert_null(contest_begin(contest, 1, OUTCOMES({3})));
    assert_true(contest_judge(contest, FACT_REINSTATED, best, 3));
    assert_int_equal(contest_score(contest, 3)->total_ms, 500);
    contest_free(contest);
}

TEST(an_attempt_counts_from_go_and_only_a_restart_or_a_grant_gives_one_back) {
    Contest *contest = contest_new(contest_plan(EVENT_TIME_ATTACK), 1);
    contest_play(contest, 0, OUTCOMES({1, NO_FINISH}));
    contest_begin(contest, 0, OUTCOMES({1}));
    assert_int_equal(contest_score(contest, 1)->stages[0].attempts_left.value, 0);
    assert_null(contest_begin(contest, 1, OUTCOMES({1})));
    assert_mentions(contest->problem.text, "in another game");
    assert_true(contest_try(contest, (Fact){FACT_RESUMED}));
    assert_non_null(contest_play(contest, 0, OUTCOMES({1, 5})));
    assert_null(contest_begin(contest, 0, OUTCOMES({1})));
    assert_true(contest_try(contest, (Fact){FACT_GRANTED, .name = "P1", .stage = some(0)}));
    assert_non_null(contest_play(contest, 0, OUTCOMES({1, 5})));
    assert_int_equal(contest_score(contest, 1)->attempts, 3);
    contest_free(contest);
}

TEST(each_attempt_has_a_maze_of_its_own_unless_the_plan_says_the_same) {
    EventPlan plan = contest_plan(EVENT_TIME_ATTACK);
    for (int same = 0; same <= 1; same++) {
        plan.same_maze = same;
        Contest *contest = contest_new(plan, 2);
        const char *first = contest_next_seed(contest, 0, 1);
        assert_string_not_equal(contest_next_seed(contest, 1, 1), first);
        assert_int_equal(strcmp(contest_next_seed(contest, 0, 2), first) == 0, same);
        contest_begin(contest, 0, OUTCOMES({1}));
        contest_try(contest, (Fact){FACT_RESUMED});
        assert_int_equal(strcmp(contest_next_seed(contest, 0, 1), first) == 0, same);
        contest_free(contest);
    }
}

TEST(no_attempt_begins_outside_the_hours_which_can_be_extended) {
    Contest *contest = contest_new(contest_plan(EVENT_TIME_ATTACK), 1);
    contest->now = OPENS - 1;
    assert_int_equal(permitted(contest, 1), MAY_PLAY_LATER);
    assert_null(contest_begin(contest, 0, OUTCOMES({1})));
    contest->now = contest->event.closes.value;
    assert_int_equal(permitted(contest, 1), MAY_NOT_PLAY);
    assert_null(contest_begin(contest, 0, OUTCOMES({1})));
    assert_true(contest_try(contest, (Fact){FACT_EXTENDED, .seconds = some(1)}));
    assert_non_null(contest_begin(contest, 0, OUTCOMES({1})));
    assert_false(contest_try(contest, (Fact){FACT_CLOSED}));
    contest_free(contest);
}

static Contest *at_first_heat(uint32_t entrants) {
    Contest *contest = contest_new(contest_plan(EVENT_HEATS), entrants);
    contest->now = contest->event.stages[0].due;
    return contest;
}

TEST(a_heat_in_two_rooms_is_placed_as_one_and_equal_times_share_the_points) {
    Contest *contest = at_first_heat(5);
    const char *run = contest_play(contest, 0, OUTCOMES({1, 300}, {2, 100}, {5, NO_FINISH}));
    contest_play(contest, 0, OUTCOMES({3, 100}, {4, 400}));
    assert_null(contest_begin(contest, 0, OUTCOMES({5})));
    assert_string_equal(contest_order(contest), "p2:1 p3:1 p1:3 p4:4 p5:-");
    static const uint32_t POINTS[] = {1, 5, 5, 0, 0};
    for (uint32_t seed = 1; seed <= 5; seed++)
        assert_int_equal(contest_score(contest, seed)->points.value, POINTS[seed - 1]);
    assert_true(contest_judge(contest, FACT_DISQUALIFIED, run, 2));
    assert_int_equal(contest_score(contest, 1)->points.value, 3);
    contest_free(contest);
}

TEST(equal_points_go_to_more_finishes_and_then_the_lesser_time) {
    Contest *contest = at_first_heat(5);
    contest_play(contest, 0, OUTCOMES({1, 10}, {2, 20}, {3, 30}, {4, 40}));
    assert_true(contest_try(contest, (Fact){FACT_HEAT_OVER, .stage = some(0)}));
    assert_null(contest_begin(contest, 1, OUTCOMES({1})));
    contest->now = contest->event.stages[1].due;
    contest_play(contest, 1, OUTCOMES({4, 10}, {5, 15}));
    assert_string_equal(contest_order(contest), "p4:1 p1:2 p5:3 p2:4 p3:5");
    contest_free(contest);
}

TEST(a_heat_with_one_room_cut_short_is_run_again_by_all_on_a_new_maze) {
    Contest *contest = at_first_heat(2);
    const char *seen = contest_next_seed(contest, 0, 1);
    contest_play(contest, 0, OUTCOMES({1, 100}));
    contest_begin(contest, 0, OUTCOMES({2}));
    assert_string_equal(contest_next_seed(contest, 0, 2), seen);
    assert_true(contest_try(contest, (Fact){FACT_RESUMED}));
    assert_string_equal(contest_order(contest), "p1:- p2:-");
    assert_string_not_equal(contest_next_seed(contest, 0, 1), seen);
    assert_int_equal(permitted(contest, 1), MAY_PLAY);
    contest->now += 300;
    assert_non_null(contest_play(contest, 0, OUTCOMES({1, 200}, {2, 100})));

    assert_true(contest_try(contest, (Fact){FACT_RESUMED}));
    assert_int_equal(event_current_stage(&contest->event), 1);
    assert_string_equal(contest_order(contest), "p2:1 p1:2");
    contest_free(contest);
}

TEST(check_in_lasts_from_its_opening_until_the_start) {
    Contest *contest = at_first_heat(1);
    assert_int_equal(permitted(contest, 1), MAY_PLAY_LATER);
    contest->now -= WAIT_S;
    assert_int_equal(permitted(contest, 1), MAY_PLAY);
    contest->now--;
    assert_int_equal(permitted(contest, 1), MAY_PLAY_LATER);
    contest_free(contest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_attack_orders_by_mazes_finished_and_then_the_sum_of_bests),
        cmocka_unit_test(an_attempt_counts_from_go_and_only_a_restart_or_a_grant_gives_one_back),
        cmocka_unit_test(each_attempt_has_a_maze_of_its_own_unless_the_plan_says_the_same),
        cmocka_unit_test(no_attempt_begins_outside_the_hours_which_can_be_extended),
        cmocka_unit_test(a_heat_in_two_rooms_is_placed_as_one_and_equal_times_share_the_points),
        cmocka_unit_test(equal_points_go_to_more_finishes_and_then_the_lesser_time),
        cmocka_unit_test(a_heat_with_one_room_cut_short_is_run_again_by_all_on_a_new_maze),
        cmocka_unit_test(check_in_lasts_from_its_opening_until_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
