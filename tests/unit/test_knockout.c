/* Brackets: the draw, ties, walkovers and rulings. */
#include "tests/check.h"
#include "tests/unit/contest.h"

static uint32_t seed_of(const Entrant *entrant) {
    return entrant ? entrant->index + 1 : 0;
}

static Contest *bracket_of(uint32_t entrants, uint32_t best_of) {
    EventPlan plan = contest_plan(EVENT_KNOCKOUT);
    plan.best_of = best_of;
    return contest_new(plan, entrants);
}

/* With the favourite always winning, each round has the best seeds, paired best with worst. */
static void play_to_form(Contest *contest, uint32_t entrants) {
    const Event *event = &contest->event;
    uint32_t size = event->stage_count + 1;
    assert_in_range(entrants, size / 2 + 1, size);
    for (uint32_t i = 0; i < event->stage_count; i++) {
        const Stage *match = &event->stages[i];
        uint32_t field = size >> match->round;
        uint32_t better = seed_of(match->sides[0]), worse = field + 1 - better;
        assert_in_range(better, 1, field / 2);
        assert_int_equal(seed_of(match->sides[1]), worse <= entrants ? worse : 0);
        assert_int_equal(match->over, worse > entrants);
        assert_int_equal(event_is_complete(event), false);
        assert_true(match->over || contest_play(contest, i, OUTCOMES({worse, 2}, {better, 1})));
        assert_int_equal(seed_of(match->winner), better);
    }
    assert_true(event_is_complete(event));
}

TEST(at_every_size_the_byes_go_to_the_best_and_the_best_two_meet_in_the_final) {
    for (uint32_t entrants = 2; entrants <= MAX_BRACKET; entrants++) {
        Contest *contest = bracket_of(entrants, 1);
        play_to_form(contest, entrants);
        assert_int_equal(contest->event.game_count, entrants - 1);
        assert_string_equal(event_stage_name(&contest->event, contest->event.stage_count - 1).text,
                            "final");
        const Score *scores = event_standings(&contest->event, &contest->pool);
        for (uint32_t i = 0, place = 1; i < entrants; i++) {
            place = (i & (i - 1)) == 0 ? i + 1 : place; /* 1, 2, 3, 3, 5, 5, 5, 5, 9 */
            assert_int_equal(scores[i].entrant->index, i);
            assert_int_equal(scores[i].place.value, place);
        }
        contest_free(contest);
    }
}

TEST(a_close_before_the_final_is_decided_gives_nobody_first_place) {
    Contest *contest = bracket_of(3, 3);
    for (int game = 0; game < 2; game++)
        contest_play(contest, 1, OUTCOMES({2, 200}, {3, 100}));
    contest_play(contest, 2, OUTCOMES({1, 200}, {3, 100}));
    assert_true(contest_try(contest, (Fact){FACT_CLOSED, .reason = "a ruling"}));
    assert_string_equal(contest_order(contest), "p3:- p1:- p2:3");
    assert_string_equal(contest_score(contest, 3)->note, "in final (never finished)");
    contest_free(contest);
}

TEST(only_a_bracket_from_a_qualifier_is_drawn_again_and_only_before_play) {
    enum { BY_ROSTER, PLAYED, WALKED_OVER, WAITING };
    for (int phase = BY_ROSTER; phase <= WAITING; phase++) {
        EventPlan plan = contest_plan(EVENT_KNOCKOUT);
        plan.has_roster = phase == BY_ROSTER;
        plan.qualifier = phase == BY_ROSTER ? NULL : "qualifier";
        plan.qualify = 4;
        Contest *contest = contest_new(plan, 4);
        assert_true(contest_try(contest, (Fact){FACT_EXTENDED, .seconds = some(WAIT_S)}));
        contest->now += phase == WALKED_OVER ? 2 * WAIT_S : 0;
        assert_true(phase != PLAYED || contest_begin(contest, 0, OUTCOMES({1}, {4})));
        assert_true(phase != WALKED_OVER ||
                    contest_try(contest, (Fact){FACT_WALKOVER, .name = "p1", .stage = some(0)}));
        assert_int_equal(contest_try(contest, (Fact){FACT_ENTERED, .name = "p2"}),
                         phase == WAITING);
        if (phase == WAITING) {
            assert_true(contest_try(contest, (Fact){FACT_ENTERED, .name = "p5"}));
            assert_true(contest_try(contest, (Fact){FACT_DRAWN}));
            assert_string_equal(contest_order(contest), "p2:- p5:-");
            assert_int_equal(contest->event.stages[0].due, OPENS + 2 * WAIT_S);
        }
        contest_free(contest);
    }
}

TEST(a_close_by_the_first_release_places_whoever_is_still_in) {
    Contest *contest = bracket_of(3, 1);
    assert_string_equal(contest_order(contest), "p1:- p2:- p3:-");
    contest_play(contest, 1, OUTCOMES({2, 200}, {3, 100}));
    assert_string_equal(contest_order(contest), "p1:- p3:- p2:3");
    assert_true(contest_try(contest, (Fact){FACT_CLOSED}));
    assert_string_equal(contest_order(contest), "p1:1 p3:1 p2:3");
    assert_string_equal(contest_score(contest, 1)->note, "in final");
    contest_free(contest);
}

TEST(a_tied_game_is_played_again_on_a_new_maze) {
    Contest *contest = bracket_of(2, 1);
    const char *first_maze = contest_next_seed(contest, 0, 1);
    contest_play(contest, 0, OUTCOMES({1, 500}, {2, 500}));
    assert_string_equal(contest_order(contest), "p1:- p2:-");
    assert_string_not_equal(contest_next_seed(contest, 0, 1), first_maze);
    contest_play(contest, 0, OUTCOMES({1, NO_FINISH}, {2, 900}));
    assert_string_equal(contest_order(contest), "p2:1 p1:2");
    assert_null(contest_begin(contest, 0, OUTCOMES({1}, {2})));
    contest_free(contest);
}

TEST(after_two_extra_games_the_leader_or_else_the_better_seed_wins) {
    for (uint32_t lead = 0; lead <= 1; lead++) {
        Contest *contest = bracket_of(2, 3);
        contest_play(contest, 0, OUTCOMES({1, 500}, {2, 500 - lead}));
        while (contest_play(contest, 0, OUTCOMES({1, NO_FINISH}, {2, NO_FINISH})))
            assert_in_range(contest->event.game_count, 2, 5);
        assert_int_equal(contest->event.game_count, 5);
        assert_string_equal(contest_order(contest), lead ? "p2:1 p1:2" : "p1:1 p2:2");
        contest_free(contest);
    }
}

static bool try_in_first_match(Contest *contest, FactKind kind, uint32_t seed) {
    return contest_try(contest,
                       (Fact){kind, .name = contest_name(contest, seed), .stage = some(0)});
}

TEST(at_the_deadline_whoever_checked_in_or_else_the_better_seed_wins) {
    for (uint32_t winner = 1; winner <= 2; winner++) {
        Contest *contest = bracket_of(2, 3);
        assert_true(winner == 1 || try_in_first_match(contest, FACT_CHECKED_IN, 2));
        contest->now += WAIT_S - 1;
        assert_false(try_in_first_match(contest, FACT_WALKOVER, winner));
        contest->now++;
        assert_false(try_in_first_match(contest, FACT_WALKOVER, 3 - winner));
        assert_true(try_in_first_match(contest, FACT_WALKOVER, winner));
        assert_int_equal(seed_of(contest->event.stages[0].winner), winner);
        contest_free(contest);
    }
}

TEST(a_restart_voids_the_game_and_leaves_time_to_return) {
    Contest *contest = bracket_of(2, 1);
    const char *seen = contest_next_seed(contest, 0, 1);
    contest_begin(contest, 0, OUTCOMES({1}, {2}));
    contest->now += 10 * WAIT_S;
    assert_true(contest_try(contest, (Fact){FACT_RESUMED}));
    assert_int_equal(contest->event.stages[0].due, contest->now + 300);
    assert_string_not_equal(contest_next_seed(contest, 0, 1), seen);
    assert_non_null(contest_play(contest, 0, OUTCOMES({1, 2}, {2, 1})));
    contest_free(contest);
}

TEST(a_ruling_moves_the_bracket_until_the_next_match_is_played) {
    Contest *contest = bracket_of(3, 1);
    const Stage *final = &contest->event.stages[2];
    const char *run = contest_play(contest, 1, OUTCOMES({2, 100}, {3, 200}));
    assert_true(contest_judge(contest, FACT_DISQUALIFIED, run, 2));
    assert_int_equal(seed_of(final->sides[1]), 3);
    assert_true(contest_judge(contest, FACT_DISQUALIFIED, run, 3));
    assert_true(!final->sides[1] && match_is_open(&contest->event.stages[1]));
    assert_true(contest_judge(contest, FACT_REINSTATED, run, 2));
    assert_non_null(contest_begin(contest, 2, OUTCOMES({1}, {2})));
    assert_false(contest_judge(contest, FACT_DISQUALIFIED, run, 2));
    assert_mentions(contest->problem.text, "this one stands");
    contest_free(contest);
}

TEST(a_final_that_cannot_be_played_on_is_won_by_whoever_leads_it) {
    Contest *contest = bracket_of(2, 3);
    const char *first = contest_play(contest, 0, OUTCOMES({1, 100}, {2, 200}));
    const char *second = contest_play(contest, 0, OUTCOMES({1, 100}, {2, NO_FINISH}));
    assert_true(contest_try(contest, (Fact){FACT_CLOSED}));
    assert_true(contest_judge(contest, FACT_DISQUALIFIED, first, 1));
    assert_string_equal(contest_order(contest), "p1:1 p2:1");
    assert_true(contest_judge(contest, FACT_DISQUALIFIED, second, 1));
    assert_string_equal(contest_order(contest), "p2:1 p1:2");
    assert_true(contest_judge(contest, FACT_REINSTATED, first, 1));
    assert_string_equal(contest_order(contest), "p1:1 p2:2");
    contest_free(contest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_every_size_the_byes_go_to_the_best_and_the_best_two_meet_in_the_final),
        cmocka_unit_test(a_close_before_the_final_is_decided_gives_nobody_first_place),
        cmocka_unit_test(only_a_bracket_from_a_qualifier_is_drawn_again_and_only_before_play),
        cmocka_unit_test(a_close_by_the_first_release_places_whoever_is_still_in),
        cmocka_unit_test(a_tied_game_is_played_again_on_a_new_maze),
        cmocka_unit_test(after_two_extra_games_the_leader_or_else_the_better_seed_wins),
        cmocka_unit_test(at_the_deadline_whoever_checked_in_or_else_the_better_seed_wins),
        cmocka_unit_test(a_restart_voids_the_game_and_leaves_time_to_return),
        cmocka_unit_test(a_ruling_moves_the_bracket_until_the_next_match_is_played),
        cmocka_unit_test(a_final_that_cannot_be_played_on_is_won_by_whoever_leads_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
