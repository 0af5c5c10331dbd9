/* Time attack: a few attempts on each of several mazes, and the sum of the best times. */
#include <stdio.h>

#include "base/text.h"
#include "event/standings.h"

static void set_defaults(EventPlan *plan) {
    plan->mazes = plan->mazes ? plan->mazes : 1;
    plan->attempts = plan->attempts ? plan->attempts : 3;
}

static bool check_plan(const EventPlan *plan, const Settings *settings, PlanFault *fault) {
    const MazeRecipe *maze = &settings->maze;
    if (!plan->closes.set)
        return problem_set(blame(fault, "closes"), "a time attack needs a time at which it closes");
    if (plan->spectator_delay_s.set)
        return problem_set(blame(fault, "spectators"), "a time attack has no live rounds to watch");
    if (plan_needs_equal_par(plan) && !maze->preset &&
        (maze->route_max == 0 || maze->route_min != maze->route_max))
        return problem_set(blame(fault, "route"), "fresh mazes need one exact length of route");
    return check_range("the count of mazes", plan->mazes, 1, MAX_STAGES, blame(fault, "count")) &&
           check_range("attempts", plan->attempts, 1, MAX_ATTEMPTS, blame(fault, "attempts"));
}

static void describe(const EventPlan *plan, Buffer *text) {
    buffer_printf(text, "time attack: %u maze%s, %u attempt%s%s%s", plan->mazes,
                  plural(plan->mazes), plan->attempts, plural(plan->attempts),
                  plan->mazes > 1 ? " on each" : "",
                  plan->hide_times ? "; times hidden until the close" : "");
}

static void begin(Event *event) {
    event_make_stages(event, event->plan.mazes);
}

/* If two times are equal, the earlier attempt counts. */
static const Attempt *best_attempt(const Entrant *entrant, uint32_t maze) {
    const Attempt *best = NULL;
    for (const Attempt *at = entrant ? entrant->last_attempt : NULL; at; at = at->earlier)
        if (at->game->stage == maze && attempt_time(at).set &&
            (!best || at->time_ms.value <= best->time_ms.value))
            best = at;
    return best;
}

/* Chooses a maze that has no time yet, or else the one with the most attempts left. */
static uint32_t next_maze(const Event *event, const Entrant *entrant) {
    uint32_t chosen = 0, most = 0;
    for (uint32_t maze = 0; maze < event->stage_count; maze++) {
        uint32_t left = event_attempts_left(event, entrant, maze);
        if (left > 0 && !best_attempt(entrant, maze))
            return maze;
        if (left > most) {
            chosen = maze;
            most = left;
        }
    }
    return chosen;
}

static Permission permits(const Event *event, const Entrant *entrant, Date now, Optional *stage,
                          Problem *problem) {
    (void)now;
    bool was_chosen = stage->set;
    *stage = was_chosen ? *stage : some(next_maze(event, entrant));
    if (stage->value >= event->stage_count)
        return DENY(MAY_NOT_PLAY, problem, "the event's mazes go from 1 to %u", event->stage_count);
    if (event_attempts_left(event, entrant, stage->value) > 0)
        return MAY_PLAY;
    return was_chosen ? DENY(MAY_NOT_PLAY, problem, "you have no attempts left on maze %u",
                             stage->value + 1)
                      : DENY(MAY_NOT_PLAY, problem, "you have no attempts left");
}

static bool check_fact(const Event *event, const Fact *fact, Problem *problem) {
    if (fact->kind != FACT_BEGAN)
        return true;
    const Entrant *entrant = event_entrant(event, fact->racers[0].name);
    if (fact->racers_count > 1)
        return problem_set(problem, "an attempt is played alone");
    return event_attempts_left(event, entrant, fact->stage.value) > 0 ||
           problem_set(problem, "%s has no attempts left on that maze", entrant->name);
}

static void apply_fact(Event *event, const Fact *fact) {
    if (fact->kind == FACT_GRANTED)
        event_entrant(event, fact->name)->granted[fact->stage.value]++;
}

/* An interrupted attempt is given back, but its maze has been seen, so the next one differs. */
static void salt_seed(const Event *event, uint32_t stage, const Entrant *entrant, Buffer *seed) {
    uint32_t begun = 0;
    for (const Attempt *at = entrant->last_attempt; at; at = at->earlier)
        begun += at->game->stage == stage;
    if (!event->plan.same_maze)
        buffer_printf(seed, "/%u/%u", entrant->index, begun);
}

static void score(const Event *event, Score *scores, Pool *pool) {
    (void)pool;
    for (Score *row = scores; row < scores + event->entrant_count; row++) {
        for (uint32_t maze = 0; maze < event->stage_count; maze++) {
            const Attempt *best = best_attempt(row->entrant, maze);
            row->stages[maze] = (StageScore){
                best, .attempts_left = some(event_attempts_left(event, row->entrant, maze))};
            if (!best)
                continue;
            row->finishes++;
            row->total_ms += min_u32(best->time_ms.value, UINT32_MAX - row->total_ms);
            row->order = max_u32(row->order, best->game->ended_as);
        }
        row->is_placed = row->finishes > 0;
        row->keys[0] = event->stage_count - row->finishes;
        row->keys[1] = row->total_ms;
    }
}

static StageName name_stage(const Event *event, uint32_t stage) {
    StageName name;
    snprintf(name.text, sizeof name.text, "maze %u of %u", stage + 1, event->stage_count);
    return name;
}

const EventFormat TIME_ATTACK = {
    .title = "time attack",
    .tie_break = "most mazes finished, then the lowest sum; equals share a place",
    .stage_kind = STAGE_MAZE,
    .keys = {"attempts", "same-maze", "hide-times", "count"},
    .required_key = "closes",
    .set_defaults = set_defaults,
    .check_plan = check_plan,
    .describe = describe,
    .begin = begin,
    .permits = permits,
    .check_fact = check_fact,
    .apply_fact = apply_fact,
    .salt_seed = salt_seed,
    .score = score,
    .name_stage = name_stage,
};
