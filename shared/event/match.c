#include "event/match.h"

#include "base/duration.h"

/* A tied game is played again, but a match takes at most this many games beyond its best-of. */
enum { EXTRA_GAMES = 2 };

void match_set_defaults(EventPlan *plan) {
    plan->best_of = plan->best_of ? plan->best_of : 3;
    plan->no_show_s = plan->no_show_s ? plan->no_show_s : 10 * 60;
}

bool match_check_plan(const EventPlan *plan, const Settings *settings, PlanFault *fault) {
    (void)settings;
    if ((plan->has_roster || plan->sign_up.value) == (plan->qualifier != NULL))
        return problem_set(blame(fault, "qualifier"),
                           "a %s is seeded from a roster or from a time attack: "
                           "give one of roster and qualifier, or sign-up = yes",
                           event_format(plan->format)->title);
    if (plan->best_of % 2 == 0)
        return problem_set(blame(fault, "best-of"), "best-of must be odd, not %u", plan->best_of);
    return check_range("best-of", plan->best_of, 1, MAX_BEST_OF, blame(fault, "best-of")) &&
           check_range("no-show, in seconds,", plan->no_show_s, 1, MAX_WAIT_S,
                       blame(fault, "no-show"));
}

void match_describe(const EventPlan *plan, Buffer *text) {
    buffer_printf(text, "%s, best of %u; a no-show loses after %s",
                  event_format(plan->format)->title, plan->best_of,
                  span_text(plan->no_show_s).text);
}

Optional match_latest_of(const Event *event, const Entrant *entrant) {
    for (uint32_t i = event->stage_count; entrant && i-- > 0;)
        if (match_has_side(&event->stages[i], entrant))
            return some(i);
    return (Optional){0};
}

Permission match_permits(const Event *event, const Entrant *entrant, Date now, Optional *stage,
                         Problem *problem) {
    if (event->stage_count == 0)
        return DENY(MAY_PLAY_LATER, problem, "the bracket is drawn when its qualifier closes");
    *stage = match_latest_of(event, entrant);
    if (!stage->set)
        return DENY(MAY_NOT_PLAY, problem, "you did not qualify");
    const Stage *match = &event->stages[stage->value];
    if (match->over)
        return DENY(MAY_NOT_PLAY, problem, "%s",
                    match->winner == entrant ? "you have won" : "you are out");
    if (!match_is_open(match))
        return DENY(MAY_PLAY_LATER, problem, "your next opponent is not known yet");
    if (match->running > 0)
        return DENY(MAY_PLAY_LATER, problem, "a game of your match is under way");
    if (match->is_paused)
        return DENY(MAY_PLAY_LATER, problem, "the organiser has paused your match");
    if (now >= match->due)
        return DENY(MAY_PLAY_LATER, problem, "your match's deadline has passed");
    return MAY_PLAY;
}

Entrant *match_leader(const Stage *match) {
    if (match->wins[0] != match->wins[1])
        return match->sides[match->wins[1] > match->wins[0]];
    return match->sides[match->sides[1]->index < match->sides[0]->index];
}

const Entrant *match_walkover_winner(const Stage *match, const Entrant *present) {
    if (match->sides[0]->has_left != match->sides[1]->has_left)
        return match->sides[match->sides[0]->has_left];
    if (match->checked_in[0] != match->checked_in[1])
        return match->sides[match->checked_in[1]];
    return present && match->checked_in[0] ? present : match_leader(match);
}

const char *match_loss_words(const Stage *match) {
    if (match->awarded_to)
        return " (by a ruling)";
    if (!match->over || match->walkover_winner != match->winner)
        return "";
    return match->was_forfeited ? " (walkover)" : " (no-show)";
}

bool match_was_won_in_absence(const Stage *match) {
    return match->both_absent && match->winner == match->walkover_winner;
}

bool match_loser_was_disqualified(const Stage *match) {
    for (const EventGame *game = match->first; game && match->over; game = game->next)
        if (!game->is_void &&
            event_game_attempt(game, match->sides[match->winner == match->sides[0]])->disqualified)
            return true;
    return false;
}

static bool is_side(const Event *event, const Stage *match, const char *name, Problem *problem) {
    const Entrant *entrant = event_entrant(event, name);
    if (!match_is_open(match) || match->running > 0)
        return problem_set(problem, "that match is not waiting for a game");
    if (match->is_paused && !match_is_forfeited(match))
        return problem_set(problem, "that match is paused");
    return match_has_side(match, entrant) || problem_set(problem, "%s is not in that match", name);
}

static bool check_walkover(const Event *event, const Fact *fact, Problem *problem) {
    const Stage *match = event_stage_of(event, fact);
    const Entrant *winner = event_entrant(event, fact->name);
    if (!is_side(event, match, fact->name, problem))
        return false;
    if (fact->date < match->due && !match_is_forfeited(match))
        return problem_set(problem, "the match's deadline has not passed");
    return match_walkover_winner(match, winner) == winner ||
           problem_set(problem, "the walkover belongs to the other player");
}

static bool check_award_or_replay(const Event *event, const Fact *fact, Problem *problem) {
    const Stage *match = event_stage_of(event, fact);
    const Entrant *winner = fact->kind == FACT_AWARDED ? event_entrant(event, fact->name) : NULL;
    if (!match->sides[0] || !match->sides[1])
        return problem_set(problem, "that match does not have two players");
    if (winner && !match_has_side(match, winner))
        return problem_set(problem, "%s is not in that match", winner->name);
    for (int side = 0; side < 2; side++)
        if (match->sides[side]->has_left && (!winner || winner == match->sides[side]))
            return problem_set(problem, "%s has left the event", match->sides[side]->name);
    if (winner)
        return match->winner != winner ||
               problem_set(problem, "%s has won that match already", winner->name);
    return match->over || (match->last && !match->last->is_void) ||
           problem_set(problem, "that match has not begun");
}

static bool check_pause(const Stage *match, bool pauses, Problem *problem) {
    if (match->over)
        return problem_set(problem, "that match is over");
    return match->is_paused != pauses ||
           problem_set(problem,
                       pauses ? "that match is paused already" : "that match is not paused");
}

bool match_check_fact(const Event *event, const Fact *fact, Problem *problem) {
    const Stage *match = event_stage_of(event, fact);
    switch (fact->kind) {
    case FACT_ENTERED:
        return (event->stage_count ? event_may_redraw(event)
                                   : event->entrant_count < MAX_BRACKET) ||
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
        return check_walkover(event, fact, problem);
    case FACT_AWARDED:
    case FACT_REPLAYED:
        return check_award_or_replay(event, fact, problem);
    case FACT_PAUSED:
    case FACT_UNPAUSED:
        return check_pause(match, fact->kind == FACT_PAUSED, problem);
    case FACT_DISQUALIFIED:
    case FACT_REINSTATED:
        return match->running == 0 ||
               problem_set(problem, "a game of that match is under way: try again after it");
    default:
        return true;
    }
}

static void await_game(const Event *event, Stage *match, Date date) {
    match->due = max_u32(date, event->plan.opens) + event->plan.no_show_s;
    match->checked_in[0] = match->checked_in[1] = false;
}

void match_set_side(const Event *event, Stage *match, uint32_t side, Entrant *entrant, Date date) {
    match->sides[side] = entrant;
    await_game(event, match, date);
    match->due = max_u32(match->due, event->discarded_due);
}

static Entrant *winner_by_games(const Event *event, Stage *match) {
    uint32_t games = 0;
    match->wins[0] = match->wins[1] = 0;
    for (const EventGame *game = match->first; game; game = game->next) {
        if (game->state != GAME_ENDED || game->is_void)
            continue;
        /* A person's disqualification leaves their games alone, since others have moved on. */
        uint32_t times[2];
        for (int side = 0; side < 2; side++) {
            const Attempt *attempt = event_game_attempt(game, match->sides[side]);
            times[side] =
                attempt->disqualified ? UINT32_MAX : value_or(attempt->time_ms, UINT32_MAX);
        }
        match->wins[times[1] < times[0]] += times[0] != times[1];
        if (max_u32(match->wins[0], match->wins[1]) > event->plan.best_of / 2 ||
            ++games == event->plan.best_of + EXTRA_GAMES)
            return match_leader(match);
    }
    return NULL;
}

/* Counts all the games afresh, so a ruling and its undoing need no rules of their own. Returns
 * whether the winner has changed. */
static bool decide(const Event *event, Stage *match, Date date) {
    Entrant *before = match->winner, *winner = winner_by_games(event, match);
    winner = winner ? winner : match->walkover_winner;
    match->winner = match->awarded_to ? match->awarded_to : winner;
    match->over = match->winner != NULL;
    match->is_paused &= !match->over;
    await_game(event, match, date);
    return match->winner != before;
}

static void move_deadlines(Event *event, const Fact *fact) {
    for (Stage *match = event->stages; match < event->stages + event->stage_count; match++) {
        if (match_is_open(match) && fact->kind == FACT_EXTENDED)
            match->due += min_u32(fact->seconds.value, UINT32_MAX - match->due);
        else if (match_is_open(match))
            match->due = max_u32(match->due, fact->date + time_to_return(event->plan.no_show_s));
    }
}

Stage *match_apply_fact(Event *event, const Fact *fact) {
    Stage *match = event_stage_of(event, fact);
    Entrant *named = event_entrant(event, fact->name);
    switch (fact->kind) {
    case FACT_CHECKED_IN:
        match->checked_in[named == match->sides[1]] = true;
        return NULL;
    case FACT_WALKOVER:
        match->walkover_winner = named;
        match->was_forfeited = match_is_forfeited(match);
        match->both_absent = !match->was_forfeited &&
                             (fact->reason || !(match->checked_in[0] || match->checked_in[1]));
        return decide(event, match, fact->date) ? match : NULL;
    case FACT_AWARDED:
    case FACT_REPLAYED:
        /* A game that is under way may still end. It cannot change the winner. */
        for (EventGame *game = match->first; game; game = game->next)
            game->is_void |= fact->kind == FACT_REPLAYED || game->state == GAME_RUNNING;
        match->awarded_to = fact->kind == FACT_AWARDED ? named : NULL;
        match->walkover_winner = NULL;
        match->both_absent = match->was_forfeited = false;
        return decide(event, match, fact->date) ? match : NULL;
    case FACT_PAUSED:
    case FACT_UNPAUSED:
        match->is_paused = fact->kind == FACT_PAUSED;
        await_game(event, match, fact->date);
        return NULL;
    case FACT_ENDED:
    case FACT_DISQUALIFIED:
    case FACT_REINSTATED:
        return decide(event, match, fact->date) ? match : NULL;
    case FACT_RESUMED:
    case FACT_CONTINUED:
    case FACT_INTERRUPTED:
    case FACT_EXTENDED:
        move_deadlines(event, fact);
        return NULL;
    default:
        return NULL;
    }
}

void match_salt_seed(const Event *event, uint32_t stage, const Entrant *entrant, Buffer *seed) {
    (void)entrant;
    uint32_t begun = 0;
    for (const EventGame *game = event->stages[stage].first; game; game = game->next)
        begun++;
    buffer_printf(seed, "/%u", begun);
}
