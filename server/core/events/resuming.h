/* What an event does when the server has started again. */
#pragma once

#include "server/core/events/live.h"

/* Call after the events and the rooms are restored. A game whose room is back goes on, and any
 * other that was under way is played again. */
void resuming_resume_event(LiveEvent *live);
