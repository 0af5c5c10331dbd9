/* Double elimination: a first loss sends a player to the losers' bracket, and a second puts them
 * out. The matches are numbered winners' bracket first, then losers', then the grand final and its
 * reset. */
#include <stdio.h>

#include "event/formats/bracket.h"

enum { WINNERS, LOSERS, GRAND_FINAL };

static bool has_reset(const EventPlan *plan) {
    return value_or(plan->final_reset, true);
}

static void set_defaults(EventPlan *plan) {
    match_set_defaults(plan);
    plan->final_reset = some(has_reset(plan));
}

static void describe(const EventPlan *plan, Buffer *text) {
    match_describe(plan, text);
    buffer_add_text(text, has_reset(plan) ? "; the final can be reset" : "; a single final");
}

/* Players drop into the losers' bracket far from those whom they beat, to put off rematches. The
 * order changes from one round to the next: reversed, each half reversed, halves swapped, as is. */
static uint32_t drop_position(uint32_t match, uint32_t count, uint32_t winners_round) {
    const uint32_t flips[] = {0, count - 1, (count - 1) / 2, count / 2};
    return match ^ flips[winners_round % COUNT_OF(flips)];
}

/* Rounds come in pairs. In the first, the survivors play each other. In the second, each of its
 * winners takes side 1 against a player who has just dropped. */
static void link_losers(Stage *stages, uint32_t size) {
    uint32_t first = size - 1, dropping = size / 2;
    for (uint32_t i = 0; i < size / 2; i++)
        stages[i].loser_to = some(2 * first + i);
    for (uint32_t count = size / 4, round = 0; count > 0; count /= 2, round += 2) {
        uint32_t second = first + count, next = second + count;
        for (uint32_t i = 0; i < count; i++) {
            stages[first + i] = (Stage){.section = LOSERS,
                                        .round = round,
                                        .depth = round,
                                        .winner_to = some(2 * (second + i) + 1)};
            stages[second + i] = (Stage){.section = LOSERS,
                                         .round = round + 1,
                                         .depth = round + 1,
                                         .winner_to = some(2 * next + i)};
            Stage *above = &stages[dropping + i];
            above->loser_to = some(2 * (second + drop_position(i, count, above->round)));
        }
        first = next;
        dropping += count;
    }
}

static void draw(Event *event, Date date) {
    uint32_t size = bracket_size(event), final = 2 * size - 3;
    bracket_make_tree(event, final + 1 + has_reset(&event->plan));
    Stage *stages = event->stages;
    link_losers(stages, size);
    stages[size - 2].winner_to = some(2 * final);
    /* Two players need no losers' bracket. */
    *(size > 2 ? &stages[final - 1].winner_to : &stages[0].loser_to) = some(2 * final + 1);
    for (uint32_t i = final; i < event->stage_count; i++)
        stages[i] = (Stage){.section = GRAND_FINAL, .round = i - final, .depth = MAX_ROUNDS};
    if (has_reset(&event->plan)) {
        stages[final].loser_to = some(2 * (final + 1));
        stages[final].winner_to = some(2 * (final + 1) + 1);
    }
    bracket_seed(event, date);
}

static void apply_fact(Event *event, const Fact *fact) {
    Stage *decided = match_apply_fact(event, fact);
    if (decided)
        bracket_pass_on(event, decided, fact->date);
    /* Side 0 has not lost before, so if they win the final, it is side 1's second loss. */
    if (decided && decided->section == GRAND_FINAL && decided->winner_to.set &&
        decided->winner == decided->sides[0])
        bracket_skip(decided + 1);
    if (fact->kind == FACT_DRAWN)
        draw(event, fact->date);
}

static bool ends_section(const Stage *match) {
    return match[1].section != match->section;
}

static StageName name_stage(const Event *event, uint32_t stage) {
    const Stage *match = &event->stages[stage];
    if (match->section == GRAND_FINAL)
        return match->round ? (StageName){"grand final reset"} : (StageName){"grand final"};
    const char *whose = match->section == WINNERS ? "winners'" : "losers'";
    StageName name;
    if (ends_section(match))
        snprintf(name.text, sizeof name.text, "%s final", whose);
    else
        snprintf(name.text, sizeof name.text, "%s round %u, match %u", whose, match->round + 1,
                 match_number(event, stage));
    return name;
}

static StageName name_round(const Event *event, uint32_t stage) {
    const Stage *match = &event->stages[stage];
    if (match->section == GRAND_FINAL)
        return match->round ? (StageName){"Reset"} : (StageName){"Grand final"};
    StageName name;
    snprintf(name.text, sizeof name.text, "Round %u", match->round + 1);
    return ends_section(match) ? (StageName){"Final"} : name;
}

const EventFormat DOUBLE_ELIMINATION = {
    .title = "double elimination",
    .tie_break = MATCH_TIE_BREAK,
    .stage_kind = STAGE_MATCH,
    .eliminates = true,
    .edition = 2,
    .sections = {[WINNERS] = {"Winners", "Finalist"},
                 [LOSERS] = {"Losers", "Finalist"},
                 [GRAND_FINAL] = {"Grand final", "Winner", 1}},
    .keys = {"best-of", "no-show", "qualifier", "qualify", "spectators", "final-reset"},
    .set_defaults = set_defaults,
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
