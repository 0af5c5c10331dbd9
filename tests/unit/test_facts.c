/* Any sequence of facts, as a forged bundle may have, leaves an event whole. */
#include "protocol/json/bundle.h"
#include "protocol/standing_rows.h"
#include "tests/check.h"
#include "tests/unit/contest.h"
#include "tests/unit/records.h"

enum { ENTRANTS = 5, EVENTS = 40 * EVENT_FORMATS, FACTS = 400 };

/* All that can be seen of an event. Pair with buffer_free. */
static Buffer portrait_of(const Event *event) {
    Buffer out = {0};
    Pool pool = {0};
    buffer_printf(&out, "%u %u %zu %u %d", event->fact_count, event->running, event->game_count,
                  event->closes.value, event->closed);
    const Score *scores = event_standings(event, &pool);
    for (uint32_t i = 0; i < event->entrant_count; i++) {
        StandingRow row = standing_row(event, &scores[i], &pool);
        schema_encode(&STANDING_SCHEMA, &row, &out);
    }
    for (const Stage *at = event->stages; at < event->stages + event->stage_count; at++)
        buffer_printf(&out, " %u %u %u %d%d%d", at->due, at->running, at->reruns, at->over,
                      at->checked_in[0], at->checked_in[1]);
    pool_free(&pool);
    return out;
}

static const char *any_name(Contest *contest, Random *random) {
    static const char *const ODD[] = {NULL, "", " p1", "P1", "late"};
    return random_below(random, 10) ? contest_name(contest, 1 + random_below(random, ENTRANTS))
                                    : ODD[random_below(random, COUNT_OF(ODD))];
}

static const EventPlan *any_edit(Contest *contest, Random *random) {
    EventPlan *plan = pool_copy(&contest->pool, &contest->event.plan, sizeof *plan);
    Date *heats = POOL_ARRAY(&contest->pool, MAX_STAGES, Date);
    plan->name = any_name(contest, random) ? "Test" : "Cup";
    plan->closes.value += random_below(random, 2);
    if (random_below(random, 3) == 0) {
        plan->mazes = plan->heats_count = 1 + random_below(random, 4);
        plan->opens = contest->now + random_below(random, 300);
    }
    for (uint32_t i = 0; i < plan->heats_count; i++)
        heats[i] = OPENS + 3600 * (i + 1) + (random_below(random, 4) ? 0 : 60);
    plan->heats = heats;
    return plan;
}

static Fact any_bare_fact(Contest *contest, Random *random) {
    const Event *event = &contest->event;
    /* Most of the later kinds reset a deadline, so they are rarer, or none would ever pass. */
    uint32_t kinds = random_below(random, 3) ? FACT_WITHDREW : FACT_KINDS;
    uint32_t roll = random_below(random, 2 * kinds);
    Fact fact = {roll < kinds ? roll : FACT_BEGAN + roll % 2,
                 contest->now,
                 any_name(contest, random),
                 some(random_below(random, event->stage_count + 1)),
                 .maze = "maze",
                 .seconds = some(random_below(random, 50)),
                 .reason = "why",
                 .by = random_below(random, 8) ? "host" : NULL};
    if (fact.kind == FACT_EDITED)
        fact.plan = any_edit(contest, random);
    if (fact.kind == FACT_ADDED && random_below(random, 2))
        fact.replaces = any_name(contest, random);
    if ((fact.kind == FACT_WITHDREW || fact.kind == FACT_EXCLUDED) && random_below(random, 4))
        fact.kind = FACT_READMITTED;
    for (uint32_t i = 0; fact.kind == FACT_UNPAUSED && i < event->stage_count; i++)
        fact.stage = event->stages[i].is_paused ? some(i) : fact.stage;
    if (event->plan.qualifier && event->fact_count < ENTRANTS + 3 && random_below(random, 8) == 0)
        fact.kind = FACT_HELD; /* Only the first moments allow it. */
    if (fact.kind == FACT_CLOSED && random_below(random, 15))
        fact.kind = FACT_REINSTATED;
    if (fact.kind == FACT_ENTERED && event->plan.qualifier && event->stage_count > 0)
        fact.kind = FACT_CHECKED_IN; /* It would leave a draw of one. */
    return fact;
}

/* Mostly about the last game or a pair that is due to meet, or few would be accepted. */
static Fact any_fact(Contest *contest, Random *random) {
    const Event *event = &contest->event;
    Fact fact = any_bare_fact(contest, random);
    const EventGame *game = event->game_count ? event->games[event->game_count - 1] : NULL;
    if (game && random_below(random, 4) == 0)
        game = event->games[random_below(random, (uint32_t)event->game_count)];
    if (fact.kind == FACT_BEGAN)
        fact.run = pool_text(&contest->pool, records_run_id(event->fact_count).text);
    else if (game && (fact.kind <= FACT_CLOSED || fact.kind == FACT_INTERRUPTED) &&
             random_below(random, 3))
        fact.run = game->run;

    const Stage *match =
        fact.stage.value < event->stage_count ? &event->stages[fact.stage.value] : NULL;
    if ((fact.kind == FACT_WALKOVER || fact.kind == FACT_AWARDED) && match && match->sides[0])
        fact.name = match->sides[0]->name;
    FactRacer *racers = POOL_ARRAY(&contest->pool, 2, FactRacer);
    fact.racers = racers;
    fact.racers_count = random_below(random, 3);
    for (uint32_t i = 0; i < fact.racers_count; i++) {
        const Entrant *likely = match ? match->sides[i] : NULL;
        if (fact.kind == FACT_ENDED && game && i < game->attempt_count)
            likely = game->attempts[i].entrant;
        const char *name =
            likely && random_below(random, 10) ? likely->name : any_name(contest, random);
        racers[i] =
            (FactRacer){name ? name : "", {random_below(random, 4), random_below(random, 3)}};
    }
    return fact;
}

static void check_whole(Contest *contest) {
    const Event *event = &contest->event;
    for (uint32_t i = 0; i < event->stage_count; i++) {
        const Stage *stage = &event->stages[i];
        assert_true(!stage->winner || stage->winner == stage->sides[0] ||
                    stage->winner == stage->sides[1]);
        assert_false(stage->over && stage->running && !stage->last->is_void);
        for (uint32_t seed = 0;
             seed < event->entrant_count && stage_kind(event->plan.format) == STAGE_MAZE; seed++)
            assert_in_range(event_attempts_left(event, event->entrants[seed], i), 0,
                            event->plan.attempts + event->entrants[seed]->granted[i]);
    }
}

TEST(a_refused_fact_changes_nothing_and_an_accepted_one_breaks_nothing) {
    Random random;
    random_open(&random, "facts", "test");
    uint32_t accepted[FACT_KINDS] = {[FACT_DRAWN] = EVENTS / EVENT_FORMATS};
    for (uint32_t i = 0; i < EVENTS; i++) {
        EventPlan plan = contest_plan(i % EVENT_FORMATS);
        if (plan.has_roster && i / EVENT_FORMATS % 2 == 0) {
            plan.has_roster = false;
            plan.qualifier = "a time attack";
            plan.qualify = ENTRANTS;
        }
        Contest *contest = contest_new(plan, ENTRANTS);
        Buffer before = portrait_of(&contest->event);
        for (uint32_t step = 0; step < FACTS; step++) {
            contest->now += random_below(&random, 80);
            Fact fact = any_fact(contest, &random);
            bool was_accepted = contest_try(contest, fact);
            accepted[fact.kind] += was_accepted;
            Buffer after = portrait_of(&contest->event);
            assert_int_equal(after.length != before.length ||
                                 memcmp(after.bytes, before.bytes, after.length) != 0,
                             was_accepted);
            check_whole(contest);
            buffer_free(&before);
            before = after;
        }
        buffer_free(&before);
        contest_free(contest);
    }
    for (FactKind kind = 0; kind < FACT_KINDS; kind++)
        if (accepted[kind] < 5)
            fail_msg("too few facts of the kind %s were accepted", FACT_NAMES[kind]);
    random_close(&random);
}

TEST(nobody_enters_twice_by_spelling_a_name_another_way) {
    Contest *contest = contest_new(contest_plan(EVENT_TIME_ATTACK), 1);
    assert_false(contest_try(contest, (Fact){FACT_ENTERED, .name = "P1"}));
    assert_false(contest_try(contest, (Fact){FACT_ENTERED, .name = " p2"}));
    assert_true(contest_try(contest, (Fact){FACT_ENTERED, .name = "p2"}));
    contest_free(contest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refused_fact_changes_nothing_and_an_accepted_one_breaks_nothing),
        cmocka_unit_test(nobody_enters_twice_by_spelling_a_name_another_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
