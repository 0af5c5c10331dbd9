/* Heats: live races at set times, with points by place. A heat with more racers than one room takes
 * is run in several on the same maze, and placed as one. */
#include <stdio.h>
#include <stdlib.h>

#include "base/duration.h"
#include "base/text.h"
#include "event/standings.h"

/* At least this long lies between the end of a heat and the start of the next. */
enum { SHORTEST_BREAK_S = 20 };

static void set_defaults(EventPlan *plan) {
    static const uint32_t POINTS[] = {10, 8, 6, 5, 4, 3, 2, 1};
    if (plan->points_count == 0) {
        plan->points = POINTS;
        plan->points_count = COUNT_OF(POINTS);
    }
    plan->check_in_s = plan->check_in_s ? plan->check_in_s : 10 * 60;
}

static bool check_plan(const EventPlan *plan, const Settings *settings, PlanFault *fault) {
    (void)settings;
    if (plan->qualifier && plan->has_roster)
        return problem_set(blame(fault, "qualifier"),
                           "the racers come from a roster or from a qualifier: give only one");
    for (uint32_t i = 0; i < plan->heats_count; i++) {
        if (i == 0 ? plan->heats[0] < plan->opens : plan->heats[i] <= plan->heats[i - 1])
            return problem_set(blame(fault, "starts"), "heat %u must come after %s", i + 1,
                               i ? "the one before it" : "the event opens");
        if (plan->heats[i] > LATEST_DATE)
            return problem_set(blame(fault, "starts"), "heat %u must come before the year 2100",
                               i + 1);
        if (plan->closes.set && plan->heats[i] >= plan->closes.value)
            return problem_set(blame(fault, "starts"), "heat %u must come before the event closes",
                               i + 1);
    }
    for (uint32_t i = 0; i < plan->points_count; i++)
        if (plan->points[i] > (i ? plan->points[i - 1] : MAX_POINTS))
            return problem_set(blame(fault, "points"),
                               "points go by place: the most first, and at most %d", MAX_POINTS);
    return check_range("the number of heats", plan->heats_count, 1, MAX_STAGES,
                       blame(fault, "starts")) &&
           check_range("the number of places with points", plan->points_count, 1, MAX_RACERS,
                       blame(fault, "points")) &&
           check_range("check-in, in seconds,", plan->check_in_s, 1, MAX_WAIT_S,
                       blame(fault, "check-in"));
}

static void describe(const EventPlan *plan, Buffer *text) {
    buffer_printf(text, "%u heat%s, check-in from %s before; points", plan->heats_count,
                  plural(plan->heats_count), span_text(plan->check_in_s).text);
    for (uint32_t i = 0; i < plan->points_count; i++)
        buffer_printf(text, " %u", plan->points[i]);
}

static void begin(Event *event) {
    event_make_stages(event, event->plan.heats_count);
    for (uint32_t i = 0; i < event->stage_count; i++)
        event->stages[i].due = event->plan.heats[i];
}

static bool awaits_draw(const Event *event) {
    return event->plan.qualifier && !event_is_drawn(event);
}

static Permission permits(const Event *event, const Entrant *entrant, Date now, Optional *stage,
                          Problem *problem) {
    if (awaits_draw(event))
        return DENY(MAY_PLAY_LATER, problem, "the racers are known when the qualifier closes");
    if (event->plan.qualifier && !entrant)
        return DENY(MAY_NOT_PLAY, problem, "you did not qualify");
    uint32_t heat = event_current_stage(event);
    if (heat == event->stage_count)
        return DENY(MAY_NOT_PLAY, problem, "the last heat is over");
    Date start = event->stages[heat].due, check_in = start - min_u32(start, event->plan.check_in_s);
    if (now >= start)
        return DENY(heat + 1 < event->stage_count ? MAY_PLAY_LATER : MAY_NOT_PLAY, problem,
                    "heat %u has started, and its check-in is over", heat + 1);
    if (now < check_in)
        return DENY(MAY_PLAY_LATER, problem, "check-in for heat %u opens at %s UTC", heat + 1,
                    date_minute(check_in).text);
    *stage = some(heat);
    return MAY_PLAY;
}

static bool check_fact(const Event *event, const Fact *fact, Problem *problem) {
    if (fact->kind == FACT_ENTERED && event->plan.qualifier)
        return (awaits_draw(event) ? event->entrant_count < event->plan.qualify
                                   : event_may_redraw(event)) ||
               problem_set(problem, "%s did not qualify", fact->name);
    if (fact->kind == FACT_DRAWN)
        return (awaits_draw(event) && event->entrant_count >= 2) ||
               problem_set(problem, "heats are drawn once, from at least two who qualified");
    if (fact->kind != FACT_BEGAN && fact->kind != FACT_HEAT_OVER)
        return true;
    uint32_t heat = fact->stage.value;
    if (awaits_draw(event) || heat != event_current_stage(event) ||
        fact->date < event->stages[heat].due)
        return problem_set(problem, "it is not the time for heat %u", heat + 1);
    if (fact->kind == FACT_HEAT_OVER)
        return event->stages[heat].running == 0 || problem_set(problem, "the heat is under way");
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        const Attempt *last = event_entrant(event, fact->racers[i].name)->last_attempt;
        if (last && last->game->stage == heat && last->game->state != GAME_INTERRUPTED)
            return problem_set(problem, "%s has raced in that heat", fact->racers[i].name);
    }
    return true;
}

static void postpone(Event *event, Date until) {
    uint32_t heat = event_current_stage(event);
    if (heat < event->stage_count)
        event->stages[heat].due = max_u32(event->stages[heat].due, until);
}

/* Times on two mazes cannot be compared, so if one room was cut short, the heat runs again. */
static void resume(Event *event, Date date) {
    uint32_t current = event_current_stage(event);
    if (current == event->stage_count)
        return;
    Stage *heat = &event->stages[current];
    bool was_cut = false, has_ended = false;
    for (const EventGame *game = heat->first; game; game = game->next) {
        was_cut |= game->state == GAME_INTERRUPTED && game->ended_as == event->fact_count;
        has_ended |= game->state == GAME_ENDED;
    }
    for (EventGame *game = heat->first; game && was_cut; game = game->next)
        game->state = GAME_INTERRUPTED;
    heat->reruns += was_cut;
    heat->over = has_ended && !was_cut;
    postpone(event, date + time_to_return(event->plan.check_in_s));
}

static void apply_fact(Event *event, const Fact *fact) {
    if (fact->kind == FACT_HEAT_OVER) {
        event->stages[fact->stage.value].over = true;
        postpone(event, fact->date + 1 + min_u32(event->plan.check_in_s, SHORTEST_BREAK_S));
    } else if (fact->kind == FACT_DRAWN) {
        /* A qualifier that closes late still leaves time to check in. */
        event->has_qualified_racers = true;
        postpone(event, fact->date + time_to_return(event->plan.check_in_s));
    } else if (fact->kind == FACT_RESUMED || fact->kind == FACT_INTERRUPTED) {
        resume(event, fact->date);
    } else if (fact->kind == FACT_EXTENDED) {
        for (Stage *heat = event->stages; heat < event->stages + event->stage_count; heat++)
            if (heat->due > fact->date)
                heat->due += min_u32(fact->seconds.value, UINT32_MAX - heat->due);
    }
}

static void salt_seed(const Event *event, uint32_t stage, const Entrant *entrant, Buffer *seed) {
    (void)entrant;
    buffer_printf(seed, "/%u", event->stages[stage].reruns);
}

static int compare_times(const void *a, const void *b) {
    const Attempt *const *first = a, *const *second = b;
    return compare_u32((*first)->time_ms.value, (*second)->time_ms.value);
}

static void score_heat(const Event *event, uint32_t heat, Score *scores) {
    const Attempt *finishers[MAX_ENTRANTS];
    uint32_t count = 0, place = 1;
    for (const EventGame *game = event->stages[heat].first; game; game = game->next)
        for (uint32_t i = 0; i < game->attempt_count; i++)
            if (attempt_time(&game->attempts[i]).set)
                finishers[count++] = &game->attempts[i];
    qsort(finishers, count, sizeof(const Attempt *), compare_times);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && compare_times(&finishers[i - 1], &finishers[i]) != 0)
            place = i + 1;
        Score *row = &scores[finishers[i]->entrant->index];
        row->stages[heat] = (StageScore){finishers[i], some(place)};
        row->finishes++;
        row->total_ms += min_u32(finishers[i]->time_ms.value, UINT32_MAX - row->total_ms);
        row->points.value += place <= event->plan.points_count ? event->plan.points[place - 1] : 0;
    }
}

static void score(const Event *event, Score *scores, Pool *pool) {
    (void)pool;
    for (uint32_t heat = 0; heat < event->stage_count; heat++)
        score_heat(event, heat, scores);
    for (Score *row = scores; row < scores + event->entrant_count; row++) {
        row->points.set = true;
        row->is_placed = row->finishes > 0;
        row->keys[0] = UINT32_MAX - row->points.value;
        row->keys[1] = event->stage_count - row->finishes;
        row->keys[2] = row->total_ms;
    }
}

static StageName name_stage(const Event *event, uint32_t stage) {
    StageName name;
    snprintf(name.text, sizeof name.text, "heat %u of %u", stage + 1, event->stage_count);
    return name;
}

const EventFormat HEATS = {
    .title = "heats",
    .tie_break = "most points, then most finishes, then the lowest total time",
    .stage_kind = STAGE_HEAT,
    .keys = {"starts", "rounds", "every", "check-in", "points", "spectators", "qualifier",
             "qualify"},
    .required_key = "starts",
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
