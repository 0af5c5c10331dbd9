#include "tests/unit/contest.h"

#include <stdio.h>

#include "base/memory.h"
#include "tests/check.h"
#include "tests/unit/records.h"

EventPlan contest_plan(EventFormatId format) {
    static const Date HEATS[] = {OPENS + 3600, OPENS + 2 * 3600, OPENS + 3 * 3600};
    static const uint32_t POINTS[] = {5, 3, 1};
    return (EventPlan){
        "Test",
        format,
        OPENS,
        some(OPENS + SECONDS_IN_A_DAY),
        .has_roster = stage_kind(format) == STAGE_MATCH,
        .mazes = 2,
        .attempts = 2,
        .heats = HEATS,
        .heats_count = COUNT_OF(HEATS),
        .points = POINTS,
        .points_count = COUNT_OF(POINTS),
        .check_in_s = WAIT_S,
        .best_of = 3,
        .no_show_s = WAIT_S,
    };
}

Contest *contest_new(EventPlan plan, uint32_t entrants) {
    Contest *contest = MEM_NEW(Contest);
    contest->now = OPENS;
    assert_true(event_init(&contest->event, &plan, &contest->problem));
    for (uint32_t seed = 1; seed <= entrants; seed++)
        assert_true(
            contest_try(contest, (Fact){FACT_ENTERED, .name = contest_name(contest, seed)}));
    assert_true(stage_kind(plan.format) != STAGE_MATCH || contest_try(contest, (Fact){FACT_DRAWN}));
    return contest;
}

void contest_free(Contest *contest) {
    event_free(&contest->event);
    pool_free(&contest->pool);
    free(contest);
}

const char *contest_name(Contest *contest, uint32_t seed) {
    char name[16];
    snprintf(name, sizeof name, "p%u", seed);
    return pool_text(&contest->pool, name);
}

bool contest_try(Contest *contest, Fact fact) {
    fact.date = contest->now;
    return event_apply(&contest->event, &fact, &contest->problem);
}

static bool try_with_racers(Contest *contest, Fact fact, const Outcome *outcomes) {
    FactRacer racers[MAX_RACERS];
    for (const Outcome *at = outcomes; at->seed; at++)
        racers[fact.racers_count++] =
            (FactRacer){contest_name(contest, at->seed), {at->time_ms != NO_FINISH, at->time_ms}};
    fact.racers = racers;
    return contest_try(contest, fact);
}

const char *contest_begin(Contest *contest, uint32_t stage, const Outcome *racers) {
    const char *run = pool_text(&contest->pool, records_run_id(contest->event.fact_count).text);
    Fact fact = {FACT_BEGAN, .stage = some(stage), .run = run, .maze = "maze"};
    return try_with_racers(contest, fact, racers) ? run : NULL;
}

const char *contest_play(Contest *contest, uint32_t stage, const Outcome *racers) {
    const char *run = contest_begin(contest, stage, racers);
    assert_true(!run || try_with_racers(contest, (Fact){FACT_ENDED, .run = run}, racers));
    return run;
}

bool contest_judge(Contest *contest, FactKind kind, const char *run, uint32_t seed) {
    return contest_try(
        contest, (Fact){kind, .name = contest_name(contest, seed), .run = run, .reason = "a test"});
}

const char *contest_order(Contest *contest) {
    const Score *scores = event_standings(&contest->event, &contest->pool);
    Buffer text = {0};
    for (uint32_t i = 0; i < contest->event.entrant_count; i++) {
        buffer_printf(&text, "%s%s:", i ? " " : "", scores[i].entrant->name);
        if (scores[i].place.set)
            buffer_printf(&text, "%u", scores[i].place.value);
        else
            buffer_add_text(&text, "-");
    }
    const char *order = pool_text(&contest->pool, buffer_text(&text));
    buffer_free(&text);
    return order;
}

const Score *contest_score(Contest *contest, uint32_t seed) {
    const Score *score = event_standings(&contest->event, &contest->pool);
    while (score->entrant->index != seed - 1)
        score++;
    return score;
}

const char *contest_next_seed(Contest *contest, uint32_t stage, uint32_t seed) {
    Setup setup;
    event_begin_maze(&contest->event, "secret", stage, contest->event.entrants[seed - 1], &setup);
    const char *text = pool_text(&contest->pool, setup.search.recipe.spec.seed);
    setup_free(&setup);
    return text;
}
