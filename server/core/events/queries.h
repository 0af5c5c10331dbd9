/* What anyone may read of events. Until one is published, none of it has a maze or a replay. */
#pragma once

#include "server/core/events/live.h"

EventsHandler handle_get_events, handle_get_event, handle_get_event_runs, handle_get_event_log,
    handle_get_replay;
