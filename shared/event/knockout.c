/* A knockout: one bracket of matches, each best of N. The matches are numbered round by round, so
 * the final is the last. */
#include <stdio.h>

#include "event/format.h"

/* Games beyond best-of that a match may take because some were tied. */
enum { EXTRA_GAMES = 2 };

static void begin(Event *event) {
    (void)event; /* The stages come with the draw. */
}

static uint32_t first_round_matches(const Event *event) {
    return (event->stage_count + 1) / 2;
}

uint32_t knockout_round(const Event *event, uint32_t match) {
    uint32_t round = 0;
    for (uint32_t matches = first_round_matches(event); matches > 0 && match >= matches;
         matches /= 2) {
        match -= matches;
        round++;
    }
    return round;
}

/* NULL for the final. */
static Stage *match_after(const Event *event, const Stage *match) {
    uint32_t next = first_round_matches(event) + (uint32_t)(match - event->stages) / 2;
    return next < event->stage_count ? &event->stages[next] : NULL;
}

static void await_game(const Event *event, Stage *match, Date date) {
    match->due = max_u32(date, event->plan.opens) + event->plan.no_show_s;
    match->checked_in[0] = match->checked_in[1] = false;
}

static Entrant *leader_of(const Stage *match) {
    if (match->wins[0] != match->wins[1])
        return match->sides[match->wins[1] > match->wins[0]];
    return match->sides[match->sides[1]->index < match->sides[0]->index];
}

static Entrant *winner_by_games(const Event *event, Stage *match) {
    uint32_t games = 0;
    match->wins[0] = match->wins[1] = 0;
    for (const EventGame *game = match->first; game; game = game->next) {
        if (game->state != GAME_ENDED)
            continue;
        uint32_t times[2];
        for (int side = 0; side < 2; side++)
            times[side] =
                value_or(attempt_time(event_game_attempt(game, match->sides[side])), UINT32_MAX);
        match->wins[times[1] < times[0]] += times[0] != times[1];
        if (max_u32(match->wins[0], match->wins[1]) > event->plan.best_of / 2 ||
            ++games == event->plan.best_of + EXTRA_GAMES)
            return leader_of(match);
    }
    return NULL;
}

static void set_winner(Event *event, Stage *match, Entrant *winner, Date date) {
    Stage *next = match_after(event, match);
    bool changed = winner != match->winner;
    match->winner = winner;
    match->over = winner != NULL;
    if (next && changed) {
        next->sides[(match - event->stages) % 2] = winner;
        await_game(event, next, date);
    }
}

/* From all its games afresh, so that a disqualification and its undoing need no rules of their own.
 */
static void decide(Event *event, Stage *match, Date date) {
    Entrant *winner = winner_by_games(event, match);
    set_winner(event, match, winner ? winner : match->walked_over, date);
    await_game(event, match, date);
}

/* The usual order, in which the best two can meet only in the final: 1, 8, 4, 5, 2, 7, 3, 6. */
static uint32_t seed_at(uint32_t position, uint32_t size) {
    if (size == 1)
        return 0;
    uint32_t seed = seed_at(position / 2, size / 2);
    return position % 2 ? size - 1 - seed : seed;
}

static void draw(Event *event, Date date) {
    uint32_t size = 2;
    while (size < event->entrant_count)
        size *= 2;
    event_make_stages(event, size - 1);
    for (uint32_t position = 0; position < size; position++)
        event->stages[position / 2].sides[position % 2] = event->entrants[seed_at(position, size)];
    for (Stage *match = event->stages; match < event->stages + size / 2; match++) {
        await_game(event, match, date);
        if (!match->sides[1])
            set_winner(event, match, match->sides[0], date);
    }
}

/* The furthest that the entrant has got. */
static Optional match_of(const Event *event, const Entrant *entrant) {
    for (uint32_t i = event->stage_count; entrant && i-- > 0;)
        if (event->stages[i].sides[0] == entrant || event->stages[i].sides[1] == entrant)
            return some(i);
    return (Optional){0};
}

static Permission permits(const Event *event, const Entrant *entrant, Date now, Optional *stage,
                          Problem *problem) {
    if (event->stage_count == 0)
        return permission(MAY_PLAY_LATER, problem,
                          "the bracket is drawn when its qualifier closes");
    *stage = match_of(event, entrant);
    if (!stage->set)
        return permission(MAY_NOT_PLAY, problem, "you did not qualify");
    const Stage *match = &event->stages[stage->value];
    if (match->over)
        return permission(MAY_NOT_PLAY, problem, "%s",
                          match->winner == entrant ? "you have won" : "you are out");
    if (!match_is_open(match))
        return permission(MAY_PLAY_LATER, problem, "your next opponent is not known yet");
    if (match->running > 0)
        return permission(MAY_PLAY_LATER, problem, "a game of your match is under way");
    if (now >= match->due)
        return permission(MAY_PLAY_LATER, problem, "your match's deadline has passed");
    return MAY_PLAY;
}

const Entrant *knockout_walkover_winner(const Stage *match, const Entrant *present) {
    if (match->checked_in[0] != match->checked_in[1])
        return match->sides[match->checked_in[1]];
    return present && match->checked_in[0] ? present : leader_of(match);
}

static bool is_side(const Event *event, const Stage *match, const char *name, Problem *problem) {
    const Entrant *entrant = event_entrant(event, name);
    if (!match_is_open(match) || match->running > 0)
        return problem_set(problem, "that match is not waiting for a game");
    return entrant == match->sides[0] || entrant == match->sides[1] ||
           problem_set(problem, "%s is not in that match", name);
}

static bool allows_walkover(const Event *event, const Fact *fact, Problem *problem) {
    const Stage *match = event_stage_of(event, fact);
    const Entrant *winner = event_entrant(event, fact->name);
    if (!is_side(event, match, fact->name, problem))
        return false;
    if (fact->date < match->due)
        return problem_set(problem, "the match's deadline has not passed");
    return knockout_walkover_winner(match, winner) == winner ||
           problem_set(problem, "the walkover belongs to the other player");
}

static bool allows_judging(const Event *event, const Stage *match, Problem *problem) {
    const Stage *next = match_after(event, match);
    if (match->running > 0)
        return problem_set(problem, "a game of that match is under way: try again after it");
    return !next || !(next->first || next->over) ||
           problem_set(problem, "the match that follows has been played, so this one stands");
}

static bool allows(const Event *event, const Fact *fact, Problem *problem) {
    const Stage *match = event_stage_of(event, fact);
    switch (fact->kind) {
    case FACT_ENTERED:
        return (event->stage_count == 0 && event->entrant_count < MAX_BRACKET) ||
               problem_set(problem, "a bracket takes at most %d, before it is drawn", MAX_BRACKET);
    case FACT_DRAWN:
        return (event->stage_count == 0 && event->entrant_count >= 2) ||
               problem_set(problem, "a bracket is drawn once, for at least two");
    case FACT_CHECKED_IN:
        return is_side(event, match, fact->name, problem);
    case FACT_BEGAN:
        return fact->racers_count == 2 ? is_side(event, match, fact->racers[0].name, problem) &&
                                             is_side(event, match, fact->racers[1].name, problem)
                                       : problem_set(problem, "a match needs both its players");
    case FACT_WALKOVER:
        return allows_walkover(event, fact, problem);
    case FACT_DISQUALIFIED:
    case FACT_REINSTATED:
        return allows_judging(event, match, problem);
    default:
        return true;
    }
}

static void move_deadlines(Event *event, const Fact *fact) {
    for (Stage *match = event->stages; match < event->stages + event->stage_count; match++) {
        if (match_is_open(match) && fact->kind == FACT_EXTENDED)
            match->due += min_u32(fact->seconds.value, UINT32_MAX - match->due);
        else if (match_is_open(match))
            match->due = max_u32(match->due, fact->date + time_to_return(event->plan.no_show_s));
    }
}

static void follow(Event *event, const Fact *fact) {
    Stage *match = event_stage_of(event, fact);
    Entrant *named = event_entrant(event, fact->name);
    switch (fact->kind) {
    case FACT_DRAWN:
        draw(event, fact->date);
        break;
    case FACT_CHECKED_IN:
        match->checked_in[named == match->sides[1]] = true;
        break;
    case FACT_WALKOVER:
        match->walked_over = named;
        decide(event, match, fact->date);
        break;
    case FACT_ENDED:
    case FACT_DISQUALIFIED:
    case FACT_REINSTATED:
        decide(event, match, fact->date);
        break;
    case FACT_RESUMED:
    case FACT_EXTENDED:
        move_deadlines(event, fact);
        break;
    default:
        break;
    }
}

static void label(const Event *event, uint32_t stage, const Entrant *entrant, Buffer *out) {
    (void)entrant;
    uint32_t begun = 0;
    for (const EventGame *game = event->stages[stage].first; game; game = game->next)
        begun++;
    buffer_printf(out, "/%u", begun);
}

static void score(const Event *event, Score *scores) {
    for (const Stage *match = event->stages; match < event->stages + event->stage_count; match++)
        if (match->winner && match->sides[1])
            scores[match->winner->index].points++;
    for (Score *row = scores; row < scores + event->entrant_count; row++) {
        row->last_match = match_of(event, row->entrant);
        row->is_placed = row->last_match.set;
        if (!row->is_placed)
            continue;
        const Stage *match = &event->stages[row->last_match.value];
        row->is_out = match->over && match->winner != row->entrant;
        row->is_undecided = !match->over && !event->closed;
        row->keys[0] = UINT32_MAX - knockout_round(event, row->last_match.value);
        row->keys[1] = row->is_out;
        /* The close, or a ruling after it, can leave a match unfinished for good. */
        row->keys[2] = event->closed && match_is_open(match) && match->wins[0] != match->wins[1] &&
                       leader_of(match) != row->entrant;
    }
}

static StageName name_stage(const Event *event, uint32_t stage) {
    uint32_t round = knockout_round(event, stage), matches = first_round_matches(event) >> round;
    uint32_t number = stage + 2 * matches - event->stage_count;
    StageName name = {"final"};
    if (matches > 4)
        snprintf(name.text, sizeof name.text, "round of %u, match %u", 2 * matches, number);
    else if (matches > 1)
        snprintf(name.text, sizeof name.text, "%s-final %u", matches == 2 ? "semi" : "quarter",
                 number);
    return name;
}

const Format KNOCKOUT = {begin, permits, allows, follow, label, score, name_stage};
