/* Seasons on a server. One is only the events that name it, so nothing more is stored. */
#pragma once

#include "server/core/events/live.h"

/* A season is public, so an unlisted event is in none. Returns NULL for none. */
static inline const char *plan_season(const EventPlan *plan) {
    return plan->unlisted.value ? NULL : plan->season;
}

/* Checks that the plan's season has room for the event, and is not another organiser's. */
bool seasons_admit(const LiveEvent *live, const EventPlan *plan, Problem *problem);

EventsHandler handle_get_season;
