/* Double elimination, Swiss and the match for third place, played out with seeded results. */
#include <stdio.h>

#include "base/memory.h"
#include "base/name.h"
#include "base/random.h"
#include "event/formats/matching.h"
#include "event/match.h"
#include "protocol/codec.h"
#include "protocol/match_rows.h"
#include "tests/check.h"
#include "tests/unit/contest.h"

enum { MOST_ENTRANTS = 64, TRIES = 4 };

static Random seeded(uint32_t entrants, uint32_t try) {
    char text[32];
    snprintf(text, sizeof text, "%u/%u", entrants, try);
    Random random;
    random_open(&random, text, "results");
    return random;
}

static EventPlan plan_for(EventFormatId format) {
    EventPlan plan = contest_plan(format);
    plan.best_of = 1;
    return plan;
}

static uint32_t seed_of(const Entrant *entrant) {
    return entrant ? entrant->index + 1 : 0;
}

static const char *win(Contest *contest, uint32_t stage, uint32_t side) {
    Entrant *const *sides = contest->event.stages[stage].sides;
    const char *run = contest_play(contest, stage,
                                   OUTCOMES({seed_of(sides[side]), 1}, {seed_of(sides[!side]), 2}));
    assert_non_null(run);
    return run;
}

static void withdraw(Contest *contest, uint32_t seed) {
    assert_true(contest_try(
        contest, (Fact){FACT_WITHDREW, .name = contest_name(contest, seed), .by = "host"}));
}

/* Decides one of the open matches, of which nobody may have two. With `upsets`, it may instead
 * withdraw someone, and a ruling may turn the result round. */
static void play_any_match(Contest *contest, Random *random, uint32_t upsets) {
    const Event *event = &contest->event;
    uint32_t open[MAX_MATCHES], count = 0, anyone = random_below(random, event->entrant_count);
    bool is_busy[MAX_BRACKET] = {0};
    for (uint32_t i = 0; i < event->stage_count; i++) {
        for (int side = 0; side < 2 && match_is_open(&event->stages[i]); side++) {
            assert_false(is_busy[event->stages[i].sides[side]->index]);
            is_busy[event->stages[i].sides[side]->index] = true;
        }
        if (match_is_open(&event->stages[i]))
            open[count++] = i;
    }
    assert_true(count > 0);
    uint32_t stage = open[random_below(random, count)];
    const Stage *match = &event->stages[stage];
    if (random_below(random, 100) < upsets && !event->entrants[anyone]->has_left) {
        withdraw(contest, anyone + 1);
    } else if (match_is_forfeited(match)) {
        assert_true(contest_try(contest, (Fact){FACT_WALKOVER, .stage = some(stage),
                                                .name = match_walkover_winner(match, NULL)->name}));
    } else {
        const char *run = win(contest, stage, random_below(random, 2));
        if (random_below(random, 100) < upsets)
            assert_true(contest_judge(contest, FACT_DISQUALIFIED, run, seed_of(match->winner)));
    }
}

static void count_losses(const Event *event, uint32_t losses[MAX_BRACKET]) {
    memset(losses, 0, MAX_BRACKET * sizeof *losses);
    for (const Stage *at = event->stages; at < event->stages + event->stage_count; at++)
        if (at->winner && at->sides[0] && at->sides[1])
            losses[at->sides[at->winner == at->sides[0]]->index]++;
}

/* Without the reset, the one exception is whoever reaches the grand final unbeaten and loses it. */
static void check_who_is_out(Contest *contest, bool resets) {
    const Event *event = &contest->event;
    const Stage *final = &event->stages[event->stage_count - 1 - resets];
    uint32_t losses[MAX_BRACKET], still_in = 0;
    count_losses(event, losses);
    for (uint32_t i = 0; i < event->entrant_count; i++) {
        const Entrant *entrant = event->entrants[i];
        const Stage *latest = &event->stages[match_latest_of(event, entrant).value];
        bool is_out = latest->over && latest->winner != entrant;
        bool is_exception = !resets && entrant == final->sides[0] &&
                            final->winner == final->sides[1] && final->over;
        assert_int_equal(is_out, losses[i] + is_exception == 2);
        assert_in_range(losses[i], 0, 2);
        still_in += !is_out;
    }
    assert_int_equal(still_in == 1, event_is_complete(event));
}

TEST(in_double_elimination_it_takes_two_losses_to_go_out) {
    for (uint32_t entrants = 2; entrants <= MOST_ENTRANTS; entrants++) {
        for (uint32_t try = 0; try < TRIES; try++) {
            Random random = seeded(entrants, try);
            EventPlan plan = plan_for(EVENT_DOUBLE_ELIMINATION);
            plan.final_reset = some(try % 2);
            Contest *contest = contest_new(plan, entrants);
            while (!event_is_complete(&contest->event)) {
                play_any_match(contest, &random, try < 2 ? 0 : 10);
                check_who_is_out(contest, try % 2);
            }
            if (try < 2) {
                const Score *scores = event_standings(&contest->event, &contest->pool);
                assert_in_range(contest->event.game_count, 2 * entrants - 2,
                                2 * entrants - 2 + try);
                assert_string_equal(scores->note, "winner");
                for (uint32_t i = 0; i < min_u32(entrants, 4); i++)
                    assert_int_equal(scores[i].place.value, i + 1);
            }
            random_close(&random);
            contest_free(contest);
        }
    }
}

static void play_to_form(Contest *contest, uint32_t stages) {
    for (uint32_t i = 0; i < min_u32(stages, contest->event.stage_count); i++) {
        const Stage *match = &contest->event.stages[i];
        if (!match->over)
            win(contest, i, match->sides[1]->index < match->sides[0]->index);
    }
}

TEST(the_places_of_a_double_elimination_go_by_the_round_of_the_second_loss) {
    Contest *contest = contest_new(plan_for(EVENT_DOUBLE_ELIMINATION), 8);
    play_to_form(contest, MAX_MATCHES);
    assert_string_equal(contest_order(contest), "p1:1 p2:2 p3:3 p4:4 p5:5 p6:5 p7:7 p8:7");
    assert_string_equal(contest_score(contest, 3)->note, "lost losers' final");
    contest_free(contest);
}

TEST(played_to_form_the_early_rounds_of_a_large_losers_bracket_have_no_rematch) {
    Contest *contest = contest_new(plan_for(EVENT_DOUBLE_ELIMINATION), MAX_BRACKET);
    const Event *event = &contest->event;
    play_to_form(contest, MAX_MATCHES);
    Meetings *meetings = MEM_NEW(Meetings);
    for (const Stage *at = event->stages; at->section == 0 || at->round < 6; at++) {
        uint32_t one = at->sides[0]->index, other = at->sides[1]->index;
        assert_false(meetings->have_met[one][other]);
        meetings->have_met[one][other] = meetings->have_met[other][one] = true;
    }
    free(meetings);
    contest_free(contest);
}

TEST(a_ruling_on_the_grand_final_calls_the_reset_on_or_off) {
    Contest *contest = contest_new(plan_for(EVENT_DOUBLE_ELIMINATION), 2);
    const char *first = win(contest, 0, 0), *final = win(contest, 1, 0);
    assert_true(event_is_complete(&contest->event));
    assert_false(contest_judge(contest, FACT_DISQUALIFIED, first, 1));
    assert_true(contest_judge(contest, FACT_DISQUALIFIED, final, 1));
    assert_string_equal(contest_score(contest, 1)->note,
                        "in grand final reset; 1 run disqualified: a test");
    assert_true(contest_judge(contest, FACT_REINSTATED, final, 1));
    assert_string_equal(contest_order(contest), "p1:1 p2:2");
    assert_true(contest_judge(contest, FACT_DISQUALIFIED, final, 1));
    win(contest, 2, 1);
    assert_string_equal(contest_order(contest), "p2:1 p1:2");
    assert_false(contest_judge(contest, FACT_REINSTATED, final, 1));
    contest_free(contest);
}

TEST(a_match_stands_once_its_loser_has_played_on_even_after_a_bye) {
    Contest *contest = contest_new(plan_for(EVENT_DOUBLE_ELIMINATION), 5);
    const char *run = win(contest, 1, 0);
    win(contest, 5, 0);
    assert_true(contest_judge(contest, FACT_DISQUALIFIED, run, 4));
    uint32_t stage = match_latest_of(&contest->event, contest->event.entrants[3]).value;
    assert_string_equal(event_stage_name(&contest->event, stage).text, "losers' round 2, match 1");
    win(contest, stage, 0);
    assert_false(contest_judge(contest, FACT_REINSTATED, run, 4));
    contest_free(contest);
}

TEST(a_match_for_third_place_parts_the_losers_of_the_semi_finals) {
    static const char *const ORDERS[] = {"p1:1 p2:2", "p1:1 p2:2 p3:3", "p1:1 p2:2 p3:3 p4:4",
                                         "p1:1 p2:2 p3:3 p4:4 p5:5",
                                         "p1:1 p2:2 p3:3 p4:4 p5:5 p6:5"};
    EventPlan plan = plan_for(EVENT_KNOCKOUT);
    plan.third_place = some(true);
    for (uint32_t i = 0; i < COUNT_OF(ORDERS); i++) {
        Contest *contest = contest_new(plan, i + 2);
        play_to_form(contest, max_u32(contest->event.stage_count - 1, 1));
        assert_int_equal(event_is_complete(&contest->event), i < 2);
        play_to_form(contest, MAX_MATCHES);
        assert_string_equal(contest_order(contest), ORDERS[i]);
        contest_free(contest);
    }
}

static uint32_t most_pairs_by_brute_force(const Meetings *meetings, uint32_t players) {
    if (players == 0)
        return 0;
    uint32_t first = (uint32_t)__builtin_ctz(players), rest = players & (players - 1);
    uint32_t most = most_pairs_by_brute_force(meetings, rest);
    for (uint32_t other = first + 1; rest >> other; other++)
        if (rest >> other & 1 && !meetings->have_met[first][other])
            most = max_u32(most, 1 + most_pairs_by_brute_force(meetings, rest & ~(1U << other)));
    return most;
}

TEST(the_matching_is_as_large_as_brute_force_finds) {
    static const uint32_t PLAYERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    Meetings *meetings = MEM_NEW(Meetings);
    Random random = seeded(0, 0);
    for (uint32_t try = 0; try < 4000; try++) {
        uint32_t count = 1 + try % COUNT_OF(PLAYERS), percent_met = 55 + random_below(&random, 35);
        for (uint32_t a = 0; a < count; a++)
            for (uint32_t b = 0; b < a; b++)
                meetings->have_met[a][b] = meetings->have_met[b][a] =
                    random_below(&random, 100) < percent_met;
        assert_int_equal(matching_size(meetings, PLAYERS, count),
                         most_pairs_by_brute_force(meetings, (1U << count) - 1));
    }
    random_close(&random);
    free(meetings);
}

/* A bye is noted as a meeting with oneself. Returns the number of rounds. */
static uint32_t check_no_repeats(const Event *event) {
    Meetings *meetings = MEM_NEW(Meetings);
    uint32_t rounds_had[MAX_BRACKET] = {0};
    for (const Stage *at = event->stages; at < event->stages + event->stage_count; at++) {
        uint32_t one = at->sides[0]->index, other = at->sides[!at->is_bye[1]]->index;
        assert_false(meetings->have_met[one][other]);
        meetings->have_met[one][other] = meetings->have_met[other][one] = true;
        assert_true(rounds_had[one] <= at->round && rounds_had[other] <= at->round);
        rounds_had[one] = rounds_had[other] = at->round + 1;
    }
    free(meetings);
    return event->stages[event->stage_count - 1].round + 1;
}

/* Checks that the round from `first` on, or the lack of one, has all the matches that it could. */
static void check_is_full(const Event *event, uint32_t first) {
    Meetings *meetings = MEM_NEW(Meetings);
    uint32_t staying[MAX_BRACKET], count = 0, matches = 0;
    for (uint32_t i = 0; i < event->entrant_count; i++)
        if (!event->entrants[i]->has_left)
            staying[count++] = i;
    for (uint32_t i = 0; i < event->stage_count; i++) {
        Entrant *const *sides = event->stages[i].sides;
        if (i >= first)
            assert_false(sides[0]->has_left || (sides[1] && sides[1]->has_left));
        if (sides[1] && i >= first)
            matches++;
        else if (sides[1])
            meetings->have_met[sides[0]->index][sides[1]->index] =
                meetings->have_met[sides[1]->index][sides[0]->index] = true;
    }
    assert_int_equal(matches, matching_size(meetings, staying, count));
    free(meetings);
}

static void play_swiss(uint32_t entrants, uint32_t try, uint32_t upsets) {
    Random random = seeded(entrants, try);
    EventPlan plan = plan_for(EVENT_SWISS);
    plan.rounds = some(MAX_SWISS_ROUNDS);
    Problem problem;
    while (!event_format(EVENT_SWISS)->check_field(&plan, entrants, &(PlanFault){&problem}))
        plan.rounds.value--;
    Contest *contest = contest_new(plan, entrants);
    const Event *event = &contest->event;
    while (!event_is_complete(event)) {
        uint32_t before = event->stage_count;
        play_any_match(contest, &random, upsets);
        if (event_current_stage(event) >= before &&
            event->stages[before - 1].round + 1 < plan.rounds.value)
            check_is_full(event, before);
    }
    uint32_t rounds = check_no_repeats(event);
    if (upsets == 0) {
        assert_int_equal(rounds, plan.rounds.value);
        assert_int_equal(event->stage_count, rounds * ((entrants + 1) / 2));
        assert_int_equal(event->game_count, rounds * (entrants / 2));
    }
    random_close(&random);
    contest_free(contest);
}

/* Small fields come nearest to running out of opponents, so they get more tries. */
TEST(swiss_pairs_everyone_for_the_most_rounds_allowed_and_repeats_no_pairing_or_bye) {
    for (uint32_t entrants = 2; entrants <= MOST_ENTRANTS; entrants++)
        for (uint32_t try = 0; try < (entrants <= 14 ? 20 : 1); try++)
            play_swiss(entrants, try, 0);
    play_swiss(MAX_BRACKET - 1, 0, 0);
}

TEST(swiss_makes_all_the_matches_it_can_and_repeats_none_after_withdrawals_and_rulings) {
    for (uint32_t entrants = 2; entrants <= MOST_ENTRANTS; entrants++)
        for (uint32_t try = 0; try < (entrants <= 14 ? 20 : 2); try++)
            play_swiss(entrants, try, try % 2 ? 45 : 15);
}

static const char *pairs_from(Contest *contest, uint32_t first) {
    Buffer text = {0};
    for (uint32_t i = first; i < contest->event.stage_count; i++)
        buffer_printf(&text, "%s%u-%u", i > first ? " " : "",
                      seed_of(contest->event.stages[i].sides[0]),
                      seed_of(contest->event.stages[i].sides[1]));
    const char *pairs = pool_text(&contest->pool, buffer_text(&text));
    buffer_free(&text);
    return pairs;
}

TEST(swiss_folds_each_group_gives_the_bye_to_the_lowest_and_breaks_ties_by_buchholz) {
    Contest *contest = contest_new(plan_for(EVENT_SWISS), 7);
    assert_string_equal(pairs_from(contest, 0), "1-4 2-5 3-6 7-0");
    assert_string_equal(contest_order(contest), "p1:- p2:- p3:- p4:- p5:- p6:- p7:-");
    play_to_form(contest, 4);
    assert_string_equal(pairs_from(contest, 4), "1-3 2-7 4-5 6-0");
    play_to_form(contest, 8);
    assert_string_equal(pairs_from(contest, 8), "1-2 3-7 4-6 5-0");
    play_to_form(contest, MAX_MATCHES);
    /* Seed 4 met seeds 1, 5 and 6, who won 3, 1 and 1. Seed 7 had a bye, and met seeds 2 and 3. */
    assert_int_equal(contest_score(contest, 4)->buchholz.value, 3 + 1 + 1);
    assert_int_equal(contest_score(contest, 7)->buchholz.value, 1 + 2 + 2);
    assert_string_equal(contest_order(contest), "p1:1 p2:2 p3:2 p4:2 p5:5 p6:5 p7:5");
    contest_free(contest);
}

TEST(a_ruling_pairs_the_next_swiss_round_again_until_that_has_begun) {
    Contest *contest = contest_new(plan_for(EVENT_SWISS), 4);
    const char *run = win(contest, 0, 0);
    win(contest, 1, 0);
    assert_string_equal(pairs_from(contest, 0), "1-3 2-4 1-2 3-4");
    assert_true(contest_judge(contest, FACT_DISQUALIFIED, run, 1));
    assert_string_equal(pairs_from(contest, 2), "2-3 1-4");
    assert_true(contest_judge(contest, FACT_DISQUALIFIED, run, 3));
    assert_string_equal(pairs_from(contest, 0), "1-3 2-4");
    win(contest, 0, 0);
    win(contest, 3, 0);
    assert_false(contest_judge(contest, FACT_REINSTATED, run, 3));
    assert_mentions(contest->problem.text, "this match stands");
    contest_free(contest);
}

TEST(the_largest_swiss_with_the_longest_names_fits_in_a_message) {
    enum { REST_OF_PAGE_BYTES = 256 * 1024 };
    EventPlan plan = plan_for(EVENT_SWISS);
    plan.rounds = some(MAX_SWISS_ROUNDS);
    Contest *contest = contest_new(plan, MAX_BRACKET);
    play_to_form(contest, MAX_MATCHES);
    char name[NAME_SIZE] = "";
    memset(name, 'n', NAME_MAX_BYTES);
    for (uint32_t i = 0; i < MAX_BRACKET; i++)
        contest->event.entrants[i]->name = name;
    Message message = {MSG_EVENT, .event = {{"id", "name"}, plan, "commitment"}};
    match_rows_add(&message.event, &contest->event, &contest->pool);
    assert_int_equal(message.event.matches_count, MAX_SWISS_ROUNDS * MAX_BRACKET / 2);
    Buffer bytes = {0};
    message_encode(&message, &bytes);
    assert_in_range(bytes.length, 1, REPLY_MAX_BYTES - REST_OF_PAGE_BYTES);
    buffer_free(&bytes);
    contest_free(contest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_double_elimination_it_takes_two_losses_to_go_out),
        cmocka_unit_test(the_places_of_a_double_elimination_go_by_the_round_of_the_second_loss),
        cmocka_unit_test(played_to_form_the_early_rounds_of_a_large_losers_bracket_have_no_rematch),
        cmocka_unit_test(a_ruling_on_the_grand_final_calls_the_reset_on_or_off),
        cmocka_unit_test(a_match_stands_once_its_loser_has_played_on_even_after_a_bye),
        cmocka_unit_test(a_match_for_third_place_parts_the_losers_of_the_semi_finals),
        cmocka_unit_test(the_matching_is_as_large_as_brute_force_finds),
        cmocka_unit_test(
            swiss_pairs_everyone_for_the_most_rounds_allowed_and_repeats_no_pairing_or_bye),
        cmocka_unit_test(
            swiss_makes_all_the_matches_it_can_and_repeats_none_after_withdrawals_and_rulings),
        cmocka_unit_test(
            swiss_folds_each_group_gives_the_bye_to_the_lowest_and_breaks_ties_by_buchholz),
        cmocka_unit_test(a_ruling_pairs_the_next_swiss_round_again_until_that_has_begun),
        cmocka_unit_test(the_largest_swiss_with_the_longest_names_fits_in_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
