/* A knockout: one tree of matches, numbered round by round. A match for third place comes last. */
#include <stdio.h>

#include "event/formats/bracket.h"

enum { MAIN, THIRD_PLACE };

static void describe(const EventPlan *plan, Buffer *text) {
    match_describe(plan, text);
    if (plan->third_place.value)
        buffer_add_text(text, "; a match for third place");
}

static void draw(Event *event, Date date) {
    uint32_t size = bracket_size(event);
    bool has_third = event->plan.third_place.value && size > 2;
    bracket_make_tree(event, size - 1 + has_third);
    for (uint32_t i = 0; i + 1 < size; i++)
        event->stages[i].depth = 2 * event->stages[i].round;
    if (has_third) {
        event->stages[size - 1] =
            (Stage){.section = THIRD_PLACE, .depth = event->stages[size - 2].depth - 1};
        for (uint32_t side = 0; side < 2; side++)
            event->stages[size - 4 + side].loser_to = some(2 * (size - 1) + side);
    }
    bracket_seed(event, date);
}

static void apply_fact(Event *event, const Fact *fact) {
    const Stage *decided = match_apply_fact(event, fact);
    if (decided)
        bracket_pass_on(event, decided, fact->date);
    if (fact->kind == FACT_DRAWN)
        draw(event, fact->date);
}

static uint32_t matches_in_round(const Event *event, uint32_t stage) {
    return bracket_size(event) / 2 >> event->stages[stage].round;
}

static StageName name_stage(const Event *event, uint32_t stage) {
    if (event->stages[stage].section == THIRD_PLACE)
        return (StageName){"third-place match"};
    uint32_t matches = matches_in_round(event, stage), number = match_number(event, stage);
    StageName name = {"final"};
    if (matches > 4)
        snprintf(name.text, sizeof name.text, "round of %u, match %u", 2 * matches, number);
    else if (matches > 1)
        snprintf(name.text, sizeof name.text, "%s-final %u", matches == 2 ? "semi" : "quarter",
                 number);
    return name;
}

static StageName name_round(const Event *event, uint32_t stage) {
    static const StageName LAST[] = {{"Final"}, {"Semi-finals"}, {"Quarter-finals"}};
    if (event->stages[stage].section == THIRD_PLACE)
        return (StageName){"Match"};
    uint32_t matches = matches_in_round(event, stage);
    StageName name;
    snprintf(name.text, sizeof name.text, "Round of %u", 2 * matches);
    return matches > 4 ? name : LAST[matches / 2];
}

const EventFormat KNOCKOUT = {
    .title = "knockout",
    .tie_break = MATCH_TIE_BREAK,
    .stage_kind = STAGE_MATCH,
    .eliminates = true,
    .sections = {[MAIN] = {"Bracket", "Winner", 1}, [THIRD_PLACE] = {"Third place", "Third", 3}},
    .keys = {"best-of", "no-show", "qualifier", "qualify", "spectators", "third-place"},
    .set_defaults = match_set_defaults,
    .check_plan = match_check_plan,
    .describe = describe,
    .permits = match_permits,
    .check_fact = bracket_check_fact,
    .apply_fact = apply_fact,
    .salt_seed = match_salt_seed,
    .score = bracket_score,
    .name_stage = name_stage,
    .name_round = name_round,
};
