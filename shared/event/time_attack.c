/* Time attack: a few attempts on each of several mazes, and the sum of the best times. */
#include <stdio.h>

#include "event/format.h"

static void begin(Event *event) {
    event_make_stages(event, event->plan.mazes);
}

uint32_t time_attack_attempts_left(const Event *event, const Entrant *entrant, uint32_t maze) {
    if (!entrant)
        return event->plan.attempts;
    uint32_t left = event->plan.attempts + entrant->granted[maze];
    for (const Attempt *at = entrant->last_attempt; at; at = at->earlier)
        left -= at->game->stage == maze && at->game->state != GAME_INTERRUPTED;
    return left;
}

/* Of equal times, the earlier. */
static const Attempt *best_attempt(const Entrant *entrant, uint32_t maze) {
    const Attempt *best = NULL;
    for (const Attempt *at = entrant ? entrant->last_attempt : NULL; at; at = at->earlier)
        if (at->game->stage == maze && attempt_time(at).set &&
            (!best || at->time_ms.value <= best->time_ms.value))
            best = at;
    return best;
}

/* One that has no time yet; or else the one with most attempts left. */
static uint32_t next_maze(const Event *event, const Entrant *entrant) {
    uint32_t chosen = 0, most = 0;
    for (uint32_t maze = 0; maze < event->stage_count; maze++) {
        uint32_t left = time_attack_attempts_left(event, entrant, maze);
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
        return permission(MAY_NOT_PLAY, problem, "the event's mazes go from 1 to %u",
                          event->stage_count);
    if (time_attack_attempts_left(event, entrant, stage->value) > 0)
        return MAY_PLAY;
    return was_chosen ? permission(MAY_NOT_PLAY, problem, "you have no attempts left on maze %u",
                                   stage->value + 1)
                      : permission(MAY_NOT_PLAY, problem, "you have no attempts left");
}

static bool allows(const Event *event, const Fact *fact, Problem *problem) {
    if (fact->kind != FACT_BEGAN)
        return true;
    const Entrant *entrant = event_entrant(event, fact->racers[0].name);
    if (fact->racers_count > 1)
        return problem_set(problem, "an attempt is played alone");
    return time_attack_attempts_left(event, entrant, fact->stage.value) > 0 ||
           problem_set(problem, "%s has no attempts left on that maze", entrant->name);
}

static void follow(Event *event, const Fact *fact) {
    if (fact->kind == FACT_GRANTED)
        event_entrant(event, fact->name)->granted[fact->stage.value]++;
}

/* An interrupted attempt is given back, but its maze has been seen, so it is counted here. */
static void label(const Event *event, uint32_t stage, const Entrant *entrant, Buffer *out) {
    uint32_t begun = 0;
    for (const Attempt *at = entrant->last_attempt; at; at = at->earlier)
        begun += at->game->stage == stage;
    if (!event->plan.same_maze)
        buffer_printf(out, "/%u/%u", entrant->index, begun);
}

static void score(const Event *event, Score *scores) {
    for (Score *row = scores; row < scores + event->entrant_count; row++) {
        for (uint32_t maze = 0; maze < event->stage_count; maze++) {
            const Attempt *best = best_attempt(row->entrant, maze);
            row->stages[maze] = (StageScore){
                best, .attempts_left = time_attack_attempts_left(event, row->entrant, maze)};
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

const Format TIME_ATTACK = {begin, permits, allows, follow, label, score, name_stage};
