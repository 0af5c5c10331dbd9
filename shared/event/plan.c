#include "event/plan.h"

#include <string.h>

#include "base/text.h"

const char *const EVENT_FORMAT_NAMES[EVENT_FORMATS] = {"time-attack", "heats", "knockout"};

static bool check_range(const char *what, uint32_t value, uint32_t low, uint32_t high,
                        Problem *problem) {
    return (value >= low && value <= high) ||
           problem_set(problem, "%s must be from %u to %u, not %u", what, low, high, value);
}

static Problem *blame(PlanFault *fault, const char *key) {
    fault->key = key;
    return fault->problem;
}

static bool check_time_attack(const EventPlan *plan, const Settings *settings, PlanFault *fault) {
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

static bool check_heats(const EventPlan *plan, const Settings *settings, PlanFault *fault) {
    (void)settings;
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

static bool check_knockout(const EventPlan *plan, const Settings *settings, PlanFault *fault) {
    (void)settings;
    if (plan->has_roster == (plan->qualifier != NULL))
        return problem_set(blame(fault, "qualifier"),
                           "a knockout is seeded from a roster or from a time attack: "
                           "give one of roster and qualifier");
    if (plan->best_of % 2 == 0)
        return problem_set(blame(fault, "best-of"), "best-of must be odd, not %u", plan->best_of);
    return check_range("best-of", plan->best_of, 1, MAX_BEST_OF, blame(fault, "best-of")) &&
           check_range("no-show, in seconds,", plan->no_show_s, 1, MAX_WAIT_S,
                       blame(fault, "no-show")) &&
           (!plan->qualifier ||
            check_range("qualify", plan->qualify, 2, MAX_BRACKET, blame(fault, "qualify")));
}

static bool check_settings(const EventPlan *plan, Settings *settings, PlanFault *fault) {
    const SettingsPatch *given = &plan->settings;
    if (given->maze.id || given->maze.seed)
        return problem_set(blame(fault, "seed"),
                           "an event's mazes derive from its secret, so it takes no seed");
    SettingsPatch patch = {
        .mode = MODES[plan->format == EVENT_TIME_ATTACK ? MODE_SOLO : MODE_RACE].name,
        .maze = given->maze,
        .step_ms = given->step_ms,
        .countdown_s = given->countdown_s,
        .fog = given->fog,
        .lag_allowance_ms = given->lag_allowance_ms,
        .time_limit_s = given->time_limit_s,
        .is_private = some(true),
    };
    return settings_create(settings, &patch, blame(fault, "size"));
}

bool plan_is_sound(const EventPlan *plan, Settings *settings, PlanFault *fault) {
    static bool (*const CHECKS[EVENT_FORMATS])(const EventPlan *, const Settings *, PlanFault *) = {
        check_time_attack, check_heats, check_knockout};
    if (text_width(plan->name) == 0 || strlen(plan->name) > EVENT_NAME_MAX_BYTES ||
        !text_is_plain(plan->name, strlen(plan->name)))
        return problem_set(blame(fault, "name"), "an event's name is plain text of 1 to %d bytes",
                           EVENT_NAME_MAX_BYTES);
    if (plan->closes.set && plan->closes.value <= plan->opens)
        return problem_set(blame(fault, "closes"),
                           "the event would close at %s UTC, but opens at %s UTC",
                           date_minute(plan->closes.value).text, date_minute(plan->opens).text);
    if (max_u32(plan->opens, plan->closes.value) > LATEST_DATE)
        return problem_set(blame(fault, plan->opens > LATEST_DATE ? "opens" : "closes"),
                           "the event must open and close before the year 2100");
    if (plan->invitations && !plan->has_roster)
        return problem_set(blame(fault, "invitations"), "invitations need a roster");
    if (plan->format != EVENT_TIME_ATTACK && (plan->hide_times || plan->same_maze))
        return problem_set(blame(fault, "hide-times"),
                           "only a time attack can hide times or repeat a maze");
    if (plan->format != EVENT_KNOCKOUT && plan->qualifier)
        return problem_set(blame(fault, "qualifier"), "only a knockout has a qualifier");
    return check_range("the spectators' delay, in seconds,", plan->spectator_delay_s.value, 0,
                       MAX_SPECTATOR_DELAY_S, blame(fault, "spectators")) &&
           check_settings(plan, settings, fault) && CHECKS[plan->format](plan, settings, fault);
}

bool plan_check(const EventPlan *plan, Settings *settings, Problem *problem) {
    return plan_is_sound(plan, settings, &(PlanFault){problem});
}

bool plan_is_timely(const EventPlan *plan, Date now, PlanFault *fault) {
    if (plan->closes.set && plan->closes.value <= now)
        return problem_set(blame(fault, "closes"),
                           "the event would close at %s UTC, which has passed",
                           date_minute(plan->closes.value).text);
    if (plan->heats_count > 0 && plan->heats[0] <= now)
        return problem_set(blame(fault, "starts"),
                           "heat 1 would start at %s UTC, which leaves no time to check in",
                           date_minute(plan->heats[0]).text);
    return true;
}

static const uint32_t *keep_numbers(Pool *pool, const uint32_t *numbers, uint32_t count) {
    return count ? pool_copy(pool, numbers, count * sizeof *numbers) : NULL;
}

EventPlan plan_copy(const EventPlan *plan, const Settings *settings, Pool *pool) {
    EventPlan kept = *plan;
    kept.name = pool_text(pool, plan->name);
    kept.qualifier = pool_text(pool, plan->qualifier);
    kept.heats = keep_numbers(pool, plan->heats, plan->heats_count);
    kept.points = keep_numbers(pool, plan->points, plan->points_count);
    kept.settings = (SettingsPatch){
        .maze = maze_recipe_request(&settings->maze),
        .step_ms = some(settings->step_ms),
        .countdown_s = some(settings->countdown_s),
        .fog = some(settings->fog),
        .lag_allowance_ms = some(settings->lag_allowance_ms),
        .time_limit_s = some(settings_rules(settings).time_limit_ms / 1000),
    };
    return kept;
}
