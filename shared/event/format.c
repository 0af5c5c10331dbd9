#include "event/format.h"

#include <string.h>

#include "base/text.h"

#define DECLARE(format, name) extern const EventFormat format;
#define POINT_TO(format, name) &(format),
#define NAME(format, name) name,

EVENT_FORMAT_TABLE(DECLARE)
const char *const EVENT_FORMAT_NAMES[EVENT_FORMATS] = {EVENT_FORMAT_TABLE(NAME)};

const EventFormat *event_format(uint32_t id) {
    static const EventFormat *const FORMATS[] = {EVENT_FORMAT_TABLE(POINT_TO)};
    return FORMATS[id];
}

bool format_has_key(uint32_t format, const char *key) {
    for (const char *const *own = event_format(format)->keys; *own; own++)
        if (strcmp(*own, key) == 0)
            return true;
    return false;
}

/* The first release takes a knockout with one match too many for one that is not drawn yet. */
uint32_t plan_edition(const EventPlan *plan) {
    return event_format(plan->third_place.value ? EVENT_DOUBLE_ELIMINATION : plan->format)->edition;
}

static bool check_own_keys(const EventPlan *plan, PlanFault *fault) {
    const struct {
        const char *key;
        bool is_given;
    } keys[] = {
        {"hide-times", plan->hide_times},       {"same-maze", plan->same_maze},
        {"qualifier", plan->qualifier != NULL}, {"third-place", plan->third_place.set},
        {"final-reset", plan->final_reset.set}, {"rounds", plan->rounds.set},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].is_given && !format_has_key(plan->format, keys[i].key))
            return problem_set(blame(fault, keys[i].key), "the format %s has no %s",
                               EVENT_FORMAT_NAMES[plan->format], keys[i].key);
    return true;
}

static bool check_settings(const EventPlan *plan, Settings *settings, PlanFault *fault) {
    const SettingsPatch *given = &plan->settings;
    if (given->maze.id || given->maze.seed)
        return problem_set(blame(fault, "seed"),
                           "an event's mazes derive from its secret, so it takes no seed");
    SettingsPatch patch = {
        .mode = MODES[stage_kind(plan->format) == STAGE_MAZE ? MODE_SOLO : MODE_RACE].name,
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

void plan_set_defaults(EventPlan *plan) {
    plan->qualify = plan->qualify || !plan->qualifier ? plan->qualify : 16;
    event_format(plan->format)->set_defaults(plan);
}

bool plan_check(const EventPlan *plan, Settings *settings, PlanFault *fault) {
    if (text_width(plan->name) == 0 || strlen(plan->name) > EVENT_NAME_MAX_BYTES ||
        !text_is_plain(plan->name, strlen(plan->name)))
        return problem_set(blame(fault, "name"), "an event's name is plain text of 1 to %d bytes",
                           EVENT_NAME_MAX_BYTES);
    if (plan->description && !text_is_plain(plan->description, strlen(plan->description)))
        return problem_set(blame(fault, "description"), "a description is one line of plain text");
    if (plan->sign_up.value && plan->qualifier)
        return problem_set(blame(fault, "sign-up"), "players come from the qualifier, so they "
                                                    "sign up for that");
    if (plan->closes.set && plan->closes.value <= plan->opens)
        return problem_set(blame(fault, "closes"),
                           "the event would close at %s UTC, but opens at %s UTC",
                           date_minute(plan->closes.value).text, date_minute(plan->opens).text);
    if (max_u32(plan->opens, plan->closes.value) > LATEST_DATE)
        return problem_set(blame(fault, plan->opens > LATEST_DATE ? "opens" : "closes"),
                           "the event must open and close before the year 2100");
    if (plan->invitations && !plan->has_roster)
        return problem_set(blame(fault, "invitations"), "invitations need a roster");
    return check_own_keys(plan, fault) &&
           (!plan->season || season_check_name(plan->season, blame(fault, "season"))) &&
           (!plan->qualifier ||
            check_range("qualify", plan->qualify, 2, MAX_BRACKET, blame(fault, "qualify"))) &&
           check_range("the spectators' delay, in seconds,", plan->spectator_delay_s.value, 0,
                       MAX_SPECTATOR_DELAY_S, blame(fault, "spectators")) &&
           check_settings(plan, settings, fault) &&
           event_format(plan->format)->check_plan(plan, settings, fault);
}
