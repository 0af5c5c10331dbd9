/* What an organiser asks for. Each is audited, and answered once it is on the disk. */
#pragma once

#include "server/core/events/live.h"

Handler handle_event_roster;
EventsHandler handle_event_create, handle_event_close, handle_event_extend, handle_event_grant,
    handle_event_disqualify, handle_event_reinstate;
