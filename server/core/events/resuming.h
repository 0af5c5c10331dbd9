/* What an event does when the server has started again. */
#pragma once

#include "server/core/events/live.h"

/* Call after the events and the rooms are restored. A game whose room is back goes on, and any
 * other that was under way is played again. */
void resuming_resume_event(LiveEvent *live);

/* Nobody could check in during a stall, so a heat or a match that fell due in it is put off. */
void resuming_note_stall(LiveEvent *live, Millis span);
