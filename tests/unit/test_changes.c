/* Changing an event and ruling on it, in every format. */
#include <stdio.h>

#include "event/match.h"
#include "protocol/schema.h"
#include "tests/check.h"
#include "tests/unit/contest.h"

enum { MOST_ENTRANTS = 64 };

static bool rule(Contest *contest, FactKind kind, uint32_t seed, Optional stage) {
    return contest_try(contest, (Fact){kind, .name = seed ? contest_name(contest, seed) : NULL,
                                       .stage = stage, .reason = "a test", .by = "host"});
}

static bool add(Contest *contest, const char *name, const char *replaces) {
    return contest_try(contest,
                       (Fact){FACT_ADDED, .name = name, .replaces = replaces, .by = "host"});
}

static bool edit(Contest *contest, EventPlan plan) {
    return contest_try(contest, (Fact){FACT_EDITED, .plan = &plan, .by = "host"});
}

typedef struct {
    Contest *contest;
    Random *random;
    uint32_t moments, next_withdrawal, between_withdrawals;
    uint32_t withdrawals, forfeits, mid_game;
} Run;

/* Called between any two facts. `racer` is in a game that is under way, or is NULL. */
static void pass_moment(Run *run, const Entrant *racer) {
    const Event *event = &run->contest->event;
    if (run->moments++ != run->next_withdrawal || event->entrant_count == 0)
        return;
    run->next_withdrawal += 1 + random_below(run->random, run->between_withdrawals);
    const Entrant *leaver = racer && random_below(run->random, 2)
                                ? racer
                                : event->entrants[random_below(run->random, event->entrant_count)];
    if (leaver->has_left)
        return;
    assert_true(
        contest_try(run->contest, (Fact){FACT_WITHDREW, .name = leaver->name, .by = "host"}));
    run->withdrawals++;
    run->mid_game += leaver == racer;
}

static void play(Run *run, uint32_t stage, Entrant *const *entrants, uint32_t count) {
    Contest *contest = run->contest;
    FactRacer racers[MOST_ENTRANTS];
    char id[16];
    snprintf(id, sizeof id, "%u", contest->event.fact_count);
    for (uint32_t i = 0; i < count; i++)
        racers[i] = (FactRacer){entrants[i]->name, some(1 + random_below(run->random, 9))};
    Fact fact = {FACT_BEGAN,     .stage = some(stage), .run = id,
                 .maze = "maze", .racers = racers,     .racers_count = count};
    assert_true(contest_try(contest, fact));
    pass_moment(run, entrants[0]);
    fact.kind = FACT_ENDED;
    assert_true(contest_try(contest, fact));
}

static bool may_play(const Contest *contest, const Entrant *entrant, Optional *stage) {
    Problem why;
    *stage = (Optional){0};
    bool may = event_permits(&contest->event, entrant, contest->now, stage, &why) == MAY_PLAY;
    assert_false(may && entrant->has_left);
    return may;
}

/* The clock stands still, so no deadline can rescue a match that a withdrawal has stranded. */
static void play_matches(Run *run) {
    const Event *event = &run->contest->event;
    while (pass_moment(run, NULL), event->stage_count > 0 && !event_is_complete(event)) {
        uint32_t stage = random_below(run->random, event->stage_count), tried = 0;
        for (; !match_is_open(&event->stages[stage]); stage = (stage + 1) % event->stage_count)
            assert_true(++tried < event->stage_count);
        const Stage *match = &event->stages[stage];
        Optional offered;
        if (match_is_forfeited(match)) {
            const Entrant *winner = match_walkover_winner(match, NULL);
            assert_true(!winner->has_left ||
                        (match->sides[0]->has_left && match->sides[1]->has_left));
            assert_true(contest_try(
                run->contest, (Fact){FACT_WALKOVER, .name = winner->name, .stage = some(stage)}));
            run->forfeits++;
            continue;
        }
        for (int side = 0; side < 2; side++)
            assert_true(may_play(run->contest, match->sides[side], &offered) &&
                        offered.value == stage);
        play(run, stage, match->sides, 2);
    }
}

static void play_heats(Run *run) {
    const Event *event = &run->contest->event;
    for (uint32_t heat = 0; heat < event->stage_count; heat++) {
        Entrant *racers[MOST_ENTRANTS];
        uint32_t count = 0;
        Optional offered;
        run->contest->now = event->stages[heat].due - 1;
        pass_moment(run, NULL);
        for (uint32_t i = 0; i < event->entrant_count; i++)
            if (may_play(run->contest, event->entrants[i], &offered))
                racers[count++] = event->entrants[i];
        run->contest->now++;
        if (count > 0)
            play(run, heat, racers, count);
        assert_true(contest_try(run->contest, (Fact){FACT_HEAT_OVER, .stage = some(heat)}));
    }
    assert_true(event_is_complete(event));
}

static void play_attempts(Run *run) {
    const Event *event = &run->contest->event;
    Optional maze;
    for (uint32_t i = 0; i < event->entrant_count; i++)
        while (pass_moment(run, NULL), may_play(run->contest, event->entrants[i], &maze))
            play(run, maze.value, &event->entrants[i], 1);
}

/* The first withdrawal may come before the opening. */
static void play_to_the_close(Run *run, EventFormatId format, uint32_t entrants) {
    static void (*const PLAY[STAGE_KINDS])(Run *) = {
        [STAGE_MAZE] = play_attempts, [STAGE_HEAT] = play_heats, [STAGE_MATCH] = play_matches};
    Contest *contest = run->contest = contest_new(contest_plan(format), entrants);
    run->moments = 0;
    contest->now = OPENS - 1;
    pass_moment(run, NULL);
    contest->now = OPENS;
    PLAY[stage_kind(format)](run);
    assert_true(contest_try(contest, (Fact){FACT_CLOSED, .reason = "complete"}));
    const Score *scores = event_standings(&contest->event, &contest->pool);
    for (uint32_t i = 0; i < contest->event.entrant_count; i++) {
        if (scores[i].entrant->has_left)
            assert_mentions(scores[i].note, "withdrew");
        else
            assert_true(scores[i].place.set || contest->event.entrant_count < 2);
    }
    contest_free(contest);
}

TEST(a_withdrawal_at_any_moment_leaves_an_event_that_ends) {
    Random random;
    random_open(&random, "withdrawals", "test");
    for (EventFormatId format = 0; format < EVENT_FORMATS; format++) {
        Run run = {.random = &random};
        for (uint32_t entrants = 2; entrants <= MOST_ENTRANTS; entrants++) {
            run.next_withdrawal = UINT32_MAX; /* This is to learn how many moments there are. */
            play_to_the_close(&run, format, entrants);
            /* In the last try, nearly everyone leaves. */
            for (uint32_t try = 0, moments = run.moments; try < 5; try++) {
                run.next_withdrawal = try % 4 ? random_below(&random, moments) : 0;
                run.between_withdrawals = try == 4 ? 1 : 1 + moments;
                play_to_the_close(&run, format, entrants);
            }
        }
        assert_true(run.withdrawals > 300 && run.mid_game > 30);
        assert_true(run.forfeits > 300 || stage_kind(format) != STAGE_MATCH);
    }
    random_close(&random);
}

TEST(a_bracket_is_drawn_again_for_a_newcomer_until_it_has_begun) {
    Contest *contest = contest_new(contest_plan(EVENT_KNOCKOUT), 4);
    const Event *event = &contest->event;
    assert_true(rule(contest, FACT_WITHDREW, 4, (Optional){0}));
    assert_true(contest_try(contest, (Fact){FACT_WALKOVER, .name = "p1", .stage = some(0)}));
    assert_true(add(contest, "p5", NULL));
    assert_string_equal(event->stages[0].sides[1]->name, "p5");
    assert_false(event->stages[0].over);

    contest_play(contest, 1, OUTCOMES({2, 10}, {3, 20}));
    assert_false(add(contest, "p6", NULL));
    assert_false(add(contest, "p6", "p3"));
    assert_false(add(contest, "p2", "p1"));
    assert_true(add(contest, "p6", "P1"));
    assert_string_equal(event->stages[0].sides[0]->name, "p6");
    assert_null(event_entrant(event, "p1"));
    contest_free(contest);
}

TEST(a_match_is_paused_awarded_and_played_again_until_the_next_has_begun) {
    Contest *contest = contest_new(contest_plan(EVENT_KNOCKOUT), 4);
    const Stage *semi = &contest->event.stages[0], *final = &contest->event.stages[2];
    contest_play(contest, 0, OUTCOMES({1, 10}, {4, 20}));
    assert_true(rule(contest, FACT_PAUSED, 0, some(0)));
    contest->now += 2 * WAIT_S;
    assert_null(contest_begin(contest, 0, OUTCOMES({1}, {4})));
    assert_false(rule(contest, FACT_WALKOVER, 1, some(0)));
    assert_true(rule(contest, FACT_UNPAUSED, 0, some(0)));
    assert_int_equal(semi->due, contest->now + WAIT_S);

    assert_false(rule(contest, FACT_AWARDED, 2, some(0)));
    assert_true(rule(contest, FACT_AWARDED, 4, some(0)));
    assert_string_equal(final->sides[0]->name, "p4");
    assert_true(rule(contest, FACT_REPLAYED, 0, some(0)));
    assert_true(!final->sides[0] && semi->wins[0] == 0 && match_is_open(semi));

    assert_true(rule(contest, FACT_AWARDED, 1, some(0)) && rule(contest, FACT_AWARDED, 2, some(1)));
    contest_play(contest, 2, OUTCOMES({1, 10}, {2, 20}));
    assert_false(rule(contest, FACT_AWARDED, 4, some(0)) ||
                 rule(contest, FACT_REPLAYED, 0, some(0)));
    contest_free(contest);
}

TEST(a_disqualified_person_loses_their_place_and_those_behind_get_their_points) {
    Contest *contest = contest_new(contest_plan(EVENT_HEATS), 3);
    contest->now = contest->event.stages[0].due;
    contest_play(contest, 0, OUTCOMES({1, 10}, {2, 20}, {3, 30}));
    assert_true(rule(contest, FACT_EXCLUDED, 1, (Optional){0}));
    assert_string_equal(contest_order(contest), "p2:1 p3:2 p1:-");
    assert_int_equal(contest_score(contest, 2)->points.value, 5);
    assert_false(add(contest, "p1", NULL));
    assert_true(rule(contest, FACT_READMITTED, 1, (Optional){0}));
    assert_string_equal(contest_order(contest), "p1:1 p2:2 p3:3");
    contest_free(contest);
}

TEST(only_a_heat_to_come_moves_and_the_others_keep_their_delay) {
    Contest *contest = contest_new(contest_plan(EVENT_HEATS), 2);
    const Event *event = &contest->event;
    EventPlan plan = event->plan;
    Date heats[] = {plan.heats[0], plan.heats[1] + 5, plan.heats[2]};
    contest->now = heats[0];
    contest_play(contest, 0, OUTCOMES({1, 10}, {2, 20}));
    assert_true(contest_try(contest, (Fact){FACT_EXTENDED, .seconds = some(60)}));
    plan.heats = heats;
    assert_true(edit(contest, plan));
    assert_int_equal(event->stages[1].due, heats[1]);
    assert_int_equal(event->stages[2].due, heats[2] + 60);
    assert_int_equal(event->closes.value, plan.closes.value + 60);
    assert_string_equal(contest_order(contest), "p1:1 p2:2");
    heats[0]++;
    assert_false(edit(contest, plan));
    assert_mentions(contest->problem.text, "heat 1 has started");
    contest_free(contest);
}

/* This goes through the plan's schema, so it fails for a new setting that edit.c does not know. */
TEST(no_edit_slips_a_setting_past_an_event_that_has_begun) {
    const Record *record = PLAN_SCHEMA.body;
    for (const Field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        Contest *contest = contest_new(contest_plan(EVENT_KNOCKOUT), 4);
        contest_play(contest, 0, OUTCOMES({1, 10}, {4, 20}));
        EventPlan plan = contest->event.plan;
        void *member = (char *)&plan + field->offset;
        if (field->kind == FIELD_NUMBER)
            *(uint32_t *)member += 2;
        else if (field->kind == FIELD_FLAG)
            *(bool *)member = !*(bool *)member;
        else if (field->kind == FIELD_MAYBE_NUMBER || field->kind == FIELD_MAYBE_FLAG)
            *(Optional *)member = some(((Optional *)member)->value + 1);
        else if (field->kind == FIELD_TEXT)
            *(const char **)member = "other";
        bool is_changed = field->kind != FIELD_WORD && field->kind != FIELD_LIST &&
                          field->kind != FIELD_RECORD && member != &plan.created;
        if (is_changed && !edit(contest, plan) && strstr(contest->problem.text, "nothing"))
            fail_msg("an edit of '%s' goes unnoticed", field->name);
        contest_free(contest);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_withdrawal_at_any_moment_leaves_an_event_that_ends),
        cmocka_unit_test(a_bracket_is_drawn_again_for_a_newcomer_until_it_has_begun),
        cmocka_unit_test(a_match_is_paused_awarded_and_played_again_until_the_next_has_begun),
        cmocka_unit_test(a_disqualified_person_loses_their_place_and_those_behind_get_their_points),
        cmocka_unit_test(only_a_heat_to_come_moves_and_the_others_keep_their_delay),
        cmocka_unit_test(no_edit_slips_a_setting_past_an_event_that_has_begun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
