/* Swiss: nobody is put out, and each round pairs those with the same wins who have not met. A round
 * is paired when the one before ends, so only the rounds so far have stages. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "event/formats/matching.h"
#include "event/match.h"
#include "event/standings.h"

/* So many rounds can be paired whatever the results. A bye counts as one more player. While each
 * may still meet half of the others, all can be paired (Dirac's theorem). One round later that
 * fails only if they fall into two halves of odd size. */
static uint32_t most_rounds(uint32_t entrants) {
    uint32_t half = (entrants + 1) / 2;
    return half + (half % 2 == 0);
}

/* The default is enough to leave at most one player unbeaten. */
static uint32_t round_count(const Event *event) {
    uint32_t usual = 1;
    while (1U << usual < event->entrant_count)
        usual++;
    return min_u32(value_or(event->plan.rounds, usual), most_rounds(event->entrant_count));
}

static bool check_field(const EventPlan *plan, uint32_t entrants, PlanFault *fault) {
    uint32_t most = most_rounds(entrants);
    return plan->rounds.value <= most ||
           problem_set(blame(fault, "rounds"),
                       "%u players are sure of only %u round%s without a rematch: lower rounds, or "
                       "leave it out",
                       entrants, most, plural(most));
}

static bool check_plan(const EventPlan *plan, const Settings *settings, PlanFault *fault) {
    return match_check_plan(plan, settings, fault) &&
           check_range("rounds", value_or(plan->rounds, 1), 1, MAX_SWISS_ROUNDS,
                       blame(fault, "rounds")) &&
           (!plan->qualifier || check_field(plan, plan->qualify, fault));
}

static void describe(const EventPlan *plan, Buffer *text) {
    match_describe(plan, text);
    if (plan->rounds.set)
        buffer_printf(text, "; %u round%s", plan->rounds.value, plural(plan->rounds.value));
}

typedef struct {
    Meetings meetings;
    uint32_t wins[MAX_BRACKET];
    bool had_bye[MAX_BRACKET];
    uint32_t waiting[MAX_BRACKET]; /* those still to be paired: most wins first, then by seed */
    uint32_t count;
    uint32_t pairs; /* the most that they can make */
} Pairing;

static void begin_pairing(const Event *event, Pairing *pairing) {
    for (const Stage *at = event->stages; at < event->stages + event->stage_count; at++) {
        uint32_t one = at->sides[0]->index, other = at->is_bye[1] ? one : at->sides[1]->index;
        pairing->meetings.have_met[one][other] = pairing->meetings.have_met[other][one] = true;
        pairing->had_bye[one] |= at->is_bye[1];
        pairing->wins[at->winner->index]++;
    }
    for (uint32_t wins = MAX_SWISS_ROUNDS; wins-- > 0;)
        for (uint32_t i = 0; i < event->entrant_count; i++)
            if (pairing->wins[i] == wins && !event->entrants[i]->has_left)
                pairing->waiting[pairing->count++] = i;
    pairing->pairs = matching_size(&pairing->meetings, pairing->waiting, pairing->count);
}

/* Takes one or two players out of those who wait, unless that would cost the others a match. */
static bool try_taking(Pairing *pairing, uint32_t one, uint32_t other) {
    uint32_t rest[MAX_BRACKET], count = 0, pairs = pairing->pairs - (one != other);
    for (uint32_t i = 0; i < pairing->count; i++)
        if (pairing->waiting[i] != one && pairing->waiting[i] != other)
            rest[count++] = pairing->waiting[i];
    if (matching_size(&pairing->meetings, rest, count) < pairs)
        return false;
    memcpy(pairing->waiting, rest, count * sizeof *rest);
    pairing->count = count;
    pairing->pairs = pairs;
    return true;
}

/* Byes go to the lowest who have had none. Only withdrawals can make several necessary. */
static uint32_t take_byes(Pairing *pairing, uint32_t *byes) {
    uint32_t count = 0;
    for (uint32_t i = pairing->count; i-- > 0 && pairing->count > 2 * pairing->pairs;) {
        uint32_t player = pairing->waiting[i];
        if (!pairing->had_bye[player] && try_taking(pairing, player, player))
            byes[count++] = player;
    }
    return count;
}

/* Among those with the same wins, the upper half meets the lower half. So the first player tries
 * the lower half downwards, then the upper half upwards, and then those with fewer wins. */
static Optional take_opponent_of_first(Pairing *pairing) {
    uint32_t first = pairing->waiting[0], group = 1;
    while (group < pairing->count && pairing->wins[pairing->waiting[group]] == pairing->wins[first])
        group++;
    for (uint32_t choice = 1; choice < pairing->count; choice++) {
        uint32_t at = group / 2 + choice - 1;
        at = choice >= group ? choice : at < group ? at : group - choice;
        uint32_t other = pairing->waiting[at];
        if (!pairing->meetings.have_met[first][other] && try_taking(pairing, first, other))
            return some(other);
    }
    try_taking(pairing, first, first);
    return (Optional){0};
}

static Stage *add_match(Event *event, uint32_t round, uint32_t first, Date date) {
    Stage *match = &event->stages[event->stage_count++];
    *match = (Stage){.round = round};
    match_set_side(event, match, 0, event->entrants[first], date);
    return match;
}

/* If all who are left have met, nothing is added, and the event is complete. */
static void pair_round(Event *event, uint32_t round, Date date) {
    Pairing *pairing = MEM_NEW(Pairing);
    begin_pairing(event, pairing);
    uint32_t byes[MAX_BRACKET], bye_count = pairing->pairs > 0 ? take_byes(pairing, byes) : 0;
    while (pairing->pairs > 0) {
        uint32_t first = pairing->waiting[0];
        Optional other = take_opponent_of_first(pairing);
        if (other.set)
            add_match(event, round, first, date)->sides[1] = event->entrants[other.value];
    }
    while (bye_count-- > 0) {
        Stage *bye = add_match(event, round, byes[bye_count], date);
        bye->winner = bye->sides[0];
        bye->is_bye[1] = bye->over = true;
    }
    free(pairing);
}

/* Returns the first stage of the rounds after this match's, or the number of stages. */
static uint32_t end_of_round(const Event *event, const Stage *match) {
    uint32_t stage = (uint32_t)(match - event->stages);
    while (stage < event->stage_count && event->stages[stage].round == match->round)
        stage++;
    return stage;
}

static bool check_fact(const Event *event, const Fact *fact, Problem *problem) {
    if (!match_check_fact(event, fact, problem))
        return false;
    if (!fact_rules_on_result(fact))
        return true;
    for (uint32_t i = end_of_round(event, event_stage_of(event, fact)); i < event->stage_count; i++)
        if (event->stages[i].first || (event->stages[i].over && !event->stages[i].is_bye[1]))
            return problem_set(problem, "the next round has begun, so this match stands");
    return true;
}

/* A ruling that changes a winner undoes the next round's pairing, which nobody has played yet. */
static void apply_fact(Event *event, const Fact *fact) {
    const Stage *decided = match_apply_fact(event, fact);
    if (fact->kind == FACT_DRAWN) {
        event_make_stages(event, (round_count(event) + 2) * event->entrant_count / 2);
        event->stage_count = 0;
        pair_round(event, 0, fact->date);
    } else if (decided && !event->closed) {
        for (uint32_t kept = end_of_round(event, decided); event->stage_count > kept;) {
            Stage *undone = &event->stages[--event->stage_count];
            event->discarded_due = max_u32(event->discarded_due, undone->due);
            *undone = (Stage){0};
        }
        if (event_is_complete(event) && decided->round + 1 < round_count(event))
            pair_round(event, decided->round + 1, fact->date);
    }
}

static Permission permits(const Event *event, const Entrant *entrant, Date now, Optional *stage,
                          Problem *problem) {
    Optional latest = match_latest_of(event, entrant);
    if (!latest.set || !event->stages[latest.value].over)
        return match_permits(event, entrant, now, stage, problem);
    uint32_t round = event->stages[event->stage_count - 1].round + 1;
    const Stage *match = &event->stages[latest.value];
    const char *why = match->is_bye[1] && match->round + 1 == round ? "you have a bye, and " : "";
    if (round == round_count(event) || event_is_complete(event))
        return DENY(MAY_NOT_PLAY, problem, "%syou have no more matches", why);
    return DENY(MAY_PLAY_LATER, problem, "%sround %u is paired when round %u ends", why, round + 1,
                round);
}

/* A bye counts once its round is over, so that it never leads those who have yet to play. */
static bool counts(const Event *event, const Stage *match, uint32_t current) {
    return match->over && (!match->is_bye[1] || current == event->stage_count ||
                           match->round < event->stages[current].round);
}

static void score(const Event *event, Score *scores, Pool *pool) {
    uint32_t losses[MAX_BRACKET] = {0}, current = event_current_stage(event);
    bool had_bye[MAX_BRACKET] = {0};
    const Stage *end = event->stages + event->stage_count;
    for (const Stage *match = event->stages; match < end; match++)
        if (counts(event, match, current))
            scores[match->winner->index].points.value++;
    for (const Stage *match = event->stages; match < end; match++) {
        for (int side = 0; side < 2 && counts(event, match, current); side++) {
            /* A bye is an opponent with the player's own wins. */
            const Entrant *own = match->sides[side], *other = match->sides[!side];
            if (!own)
                continue;
            scores[own->index].buchholz.value += scores[(other ? other : own)->index].points.value;
            losses[own->index] += match->winner != own;
            had_bye[own->index] |= !other;
        }
    }
    for (uint32_t i = 0; i < event->entrant_count; i++) {
        Score *row = &scores[i];
        char note[48];
        snprintf(note, sizeof note, "won %u, lost %u%s", row->points.value - had_bye[i], losses[i],
                 had_bye[i] ? ", had a bye" : "");
        row->points.set = row->buchholz.set = true;
        row->is_placed = row->points.value + losses[i] > 0;
        row->note = row->is_placed ? pool_text(pool, note) : NULL;
        row->keys[0] = UINT32_MAX - row->points.value;
        row->keys[1] = UINT32_MAX - row->buchholz.value;
    }
}

static StageName name_stage(const Event *event, uint32_t stage) {
    StageName name;
    snprintf(name.text, sizeof name.text, "round %u, match %u", event->stages[stage].round + 1,
             match_number(event, stage));
    return name;
}

static StageName name_round(const Event *event, uint32_t stage) {
    StageName name;
    snprintf(name.text, sizeof name.text, "Round %u of %u", event->stages[stage].round + 1,
             round_count(event));
    return name;
}

const EventFormat SWISS = {
    .title = "Swiss",
    .tie_break = "most wins, then Buchholz: the sum of the opponents' wins; equals share a place",
    .stage_kind = STAGE_MATCH,
    .edition = 2,
    .sections = {{"Rounds"}},
    .keys = {"best-of", "no-show", "qualifier", "qualify", "spectators", "rounds"},
    .set_defaults = match_set_defaults,
    .check_plan = check_plan,
    .check_field = check_field,
    .describe = describe,
    .permits = permits,
    .check_fact = check_fact,
    .apply_fact = apply_fact,
    .salt_seed = match_salt_seed,
    .score = score,
    .name_stage = name_stage,
    .name_round = name_round,
};
