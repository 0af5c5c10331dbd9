#include "event/plan.h"

#include <string.h>

#include "base/text.h"

bool season_check_name(const char *name, Problem *problem) {
    return (strlen(name) <= SEASON_NAME_MAX_BYTES && text_is_plain(name, strlen(name)) &&
            text_width(name) > 0) ||
           problem_set(problem, "a season's name is plain text of 1 to %d bytes",
                       SEASON_NAME_MAX_BYTES);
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

static const uint32_t *copy_numbers(Pool *pool, const uint32_t *numbers, uint32_t count) {
    return count ? pool_copy(pool, numbers, count * sizeof *numbers) : NULL;
}

EventPlan plan_copy(const EventPlan *plan, const Settings *settings, Pool *pool) {
    EventPlan copy = *plan;
    copy.name = pool_text(pool, plan->name);
    copy.description = pool_text(pool, plan->description);
    copy.season = pool_text(pool, plan->season);
    copy.qualifier = pool_text(pool, plan->qualifier);
    copy.heats = copy_numbers(pool, plan->heats, plan->heats_count);
    copy.points = copy_numbers(pool, plan->points, plan->points_count);
    copy.settings = (SettingsPatch){
        .maze = maze_recipe_request(&settings->maze),
        .step_ms = some(settings->step_ms),
        .countdown_s = some(settings->countdown_s),
        .fog = some(settings->fog),
        .lag_allowance_ms = some(settings->lag_allowance_ms),
        .time_limit_s = some(settings_rules(settings).time_limit_ms / 1000),
    };
    return copy;
}
