/* Changes to an event that exists: who takes part, and its plan. */
#pragma once

#include "server/core/events/live.h"

EventsHandler handle_event_sign_up, handle_event_add, handle_event_withdraw, handle_event_edit;

/* Whether the player could sign up now. */
Refusal changing_check_sign_up(const LiveEvent *live, const Player *player, Problem *problem);
