#include "event/edit.h"

#include <string.h>

#include "base/text.h"
#include "event/entrants.h"

typedef enum {
    TITLE,
    DESCRIPTION,
    SEASON,
    LISTING,
    SIGN_UP,
    CLOSE,
    HEAT_TIMES,
    OPENING, /* This and the rest are fixed once the event has begun. */
    RULES,
    MAZES,
    PARTS
} Part;

#define ONLY(part) (1U << (part))
enum { FIXED_ONCE_BEGUN = ONLY(OPENING) | ONLY(RULES) | ONLY(MAZES) };

static bool same_text(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static bool same_numbers(const uint32_t *a, const uint32_t *b, uint32_t count) {
    return count == 0 || memcmp(a, b, count * sizeof *a) == 0;
}

static bool same_mazes(const EventPlan *a, const EventPlan *b) {
    const MazeOptions *one = &a->settings.maze, *other = &b->settings.maze;
    return a->mazes == b->mazes && a->same_maze == b->same_maze &&
           same_text(one->preset, other->preset) && same_text(one->algorithm, other->algorithm) &&
           same_text(one->ends, other->ends) && optional_equals(one->width, other->width) &&
           optional_equals(one->height, other->height) &&
           optional_equals(one->loops, other->loops) &&
           optional_equals(one->route_min, other->route_min) &&
           optional_equals(one->route_max, other->route_max);
}

static bool same_racing(const SettingsPatch *a, const SettingsPatch *b) {
    return a->step_ms.value == b->step_ms.value && a->countdown_s.value == b->countdown_s.value &&
           a->fog.value == b->fog.value && a->lag_allowance_ms.value == b->lag_allowance_ms.value &&
           a->time_limit_s.value == b->time_limit_s.value;
}

static bool same_rules(const EventPlan *a, const EventPlan *b) {
    return same_racing(&a->settings, &b->settings) && a->bots == b->bots &&
           a->attempts == b->attempts && a->hide_times == b->hide_times &&
           a->heats_count == b->heats_count && a->check_in_s == b->check_in_s &&
           a->points_count == b->points_count &&
           same_numbers(a->points, b->points, a->points_count) && a->best_of == b->best_of &&
           a->no_show_s == b->no_show_s && a->qualify == b->qualify &&
           optional_equals(a->rounds, b->rounds) &&
           optional_equals(a->third_place, b->third_place) &&
           optional_equals(a->final_reset, b->final_reset) &&
           optional_equals(a->spectator_delay_s, b->spectator_delay_s);
}

/* Returns a bit for each Part. The plan is spelt out first, as the event's own is. */
static unsigned differences(const Event *event, const EventPlan *plan) {
    Settings settings;
    Problem unused;
    Pool pool = {0};
    plan_check(plan, &settings, &(PlanFault){&unused});
    EventPlan whole = plan_copy(plan, &settings, &pool);
    const EventPlan *a = &event->plan, *b = &whole;
    const bool same[PARTS] = {
        [TITLE] = same_text(a->name, b->name),
        [DESCRIPTION] = same_text(a->description, b->description),
        [SEASON] = same_text(a->season, b->season),
        [LISTING] = a->unlisted.value == b->unlisted.value,
        [SIGN_UP] = a->sign_up.value == b->sign_up.value,
        [CLOSE] = optional_equals(a->closes, b->closes),
        [HEAT_TIMES] = same_numbers(a->heats, b->heats, min_u32(a->heats_count, b->heats_count)),
        [OPENING] = a->opens == b->opens,
        [RULES] = same_rules(a, b),
        [MAZES] = same_mazes(a, b),
    };
    pool_free(&pool);
    unsigned parts = 0;
    for (Part part = 0; part < PARTS; part++)
        parts |= same[part] ? 0 : ONLY(part);
    return parts;
}

static void list_parts(unsigned parts, Buffer *text) {
    static const char *const NAMES[PARTS] = {
        "the title", "the description",  "the season",  "the listing", "the sign-up",
        "the close", "the heats' times", "the opening", "the rules",   "the mazes"};
    size_t listed = 0, count = 0;
    for (Part part = 0; part < PARTS; part++)
        count += (parts & ONLY(part)) != 0;
    for (Part part = 0; part < PARTS; part++)
        if (parts & ONLY(part))
            buffer_add_listed(text, NAMES[part], listed++, count, "and");
}

static bool moves_heat(const EventPlan *before, const EventPlan *after, uint32_t heat) {
    return heat >= before->heats_count || before->heats[heat] != after->heats[heat];
}

void edit_describe(const Event *event, const EventPlan *plan, Buffer *text) {
    unsigned parts = differences(event, plan);
    uint32_t heat = 0;
    list_parts(parts, text);
    if (parts & ONLY(OPENING))
        buffer_printf(text, "; it opens at %s UTC", date_minute(plan->opens).text);
    while (heat < plan->heats_count && !moves_heat(&event->plan, plan, heat))
        heat++;
    if (heat < plan->heats_count)
        buffer_printf(text, "; heat %u starts at %s UTC", heat + 1,
                      date_minute(plan->heats[heat]).text);
    if (parts & ONLY(CLOSE) && plan->closes.set)
        buffer_printf(text, "; it closes at %s UTC", date_minute(plan->closes.value).text);
}

bool edit_affects_games(const Event *event, const EventPlan *plan) {
    return differences(event, plan) & FIXED_ONCE_BEGUN;
}

static bool check_times(const Event *event, const EventPlan *plan, Date now, Problem *problem) {
    if (!optional_equals(plan->closes, event->plan.closes) &&
        min_u32(value_or(plan->closes, UINT32_MAX), value_or(event->closes, UINT32_MAX)) <= now)
        return problem_set(problem, "the close can move only from one time to come to another");
    for (uint32_t i = 0; i < plan->heats_count; i++) {
        if (!moves_heat(&event->plan, plan, i))
            continue;
        if (event_has_begun(event) && i < event->stage_count && event->stages[i].due <= now)
            return problem_set(problem, "heat %u has started, so its time is fixed", i + 1);
        if (plan->heats[i] <= now)
            return problem_set(problem, "heat %u would start at %s UTC, which has passed", i + 1,
                               date_minute(plan->heats[i]).text);
    }
    return true;
}

bool edit_check(const Event *event, const Fact *fact, Problem *problem) {
    const EventPlan *before = &event->plan, *plan = fact->plan;
    Settings settings;
    if (!plan)
        return problem_set(problem, "the new plan is missing");
    if (event->edits == MAX_EDITS)
        return problem_set(problem, "an event can be edited %d times", MAX_EDITS);
    if (plan->format != before->format || plan->has_roster != before->has_roster ||
        plan->invitations != before->invitations || !same_text(plan->qualifier, before->qualifier))
        return problem_set(problem, "an edit cannot change the format, the qualifier, or whether "
                                    "there are a roster and invitations: create another event");
    if (!plan_check(plan, &settings, &(PlanFault){problem}))
        return false;
    unsigned parts = differences(event, plan);
    if (parts == 0)
        return problem_set(problem, "that changes nothing: the event has those settings already");
    if (!(parts & FIXED_ONCE_BEGUN) || !event_has_begun(event))
        return check_times(event, plan, fact->date, problem);
    Buffer fixed = {0};
    list_parts(parts & FIXED_ONCE_BEGUN, &fixed);
    problem_set(problem, "the event has begun, so %s cannot change", buffer_text(&fixed));
    buffer_free(&fixed);
    return false;
}

/* A heat whose time stays keeps its games, and any delay. */
static void lay_out_heats(Event *event, const EventPlan *before) {
    Stage heats[MAX_STAGES];
    uint32_t count = event->stage_count;
    memcpy(heats, event->stages, count * sizeof(Stage));
    event->format->begin(event);
    for (uint32_t i = 0; i < min_u32(count, event->stage_count); i++) {
        if (moves_heat(before, &event->plan, i))
            event->stages[i] = (Stage){heats[i].first, heats[i].last, .due = event->plan.heats[i],
                                       .reruns = heats[i].reruns};
        else
            event->stages[i] = heats[i];
    }
}

static void lay_out_mazes(Event *event, const EventPlan *before) {
    event->format->begin(event);
    for (uint32_t i = 0; i < event->entrant_count && event->plan.mazes > before->mazes; i++) {
        uint32_t *granted = POOL_ARRAY(&event->pool, MAX_STAGES, uint32_t);
        memcpy(granted, event->entrants[i]->granted, before->mazes * sizeof *granted);
        event->entrants[i]->granted = granted;
    }
}

void edit_apply(Event *event, const Fact *fact) {
    EventPlan before = event->plan;
    Problem unused;
    bool starts_afresh = edit_affects_games(event, fact->plan);
    if (event->edits++ == 0)
        event->first_plan = pool_copy(&event->pool, &before, sizeof before);
    plan_check(fact->plan, &event->settings, &(PlanFault){&unused});
    event->plan = plan_copy(fact->plan, &event->settings, &event->pool);
    if (!optional_equals(before.closes, event->plan.closes))
        event->closes = event->plan.closes;

    if (event->format->stage_kind == STAGE_HEAT) {
        lay_out_heats(event, &before);
    } else if (starts_afresh && event->format->stage_kind == STAGE_MAZE) {
        lay_out_mazes(event, &before);
    } else if (starts_afresh && event->stage_count > 0) {
        /* The deadlines of the old draw followed the old plan, so they are not kept. */
        event_make_stages(event, 0);
        event->discarded_due = 0;
        entrants_redraw(event, fact->date);
    }
}
