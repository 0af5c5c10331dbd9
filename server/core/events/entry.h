/* Getting into an event's rooms: to play, to practise, or to watch. */
#pragma once

#include "server/core/events/live.h"

Handler handle_event_play, handle_event_watch;

/* Has no code if the player could play now, and then sets `stage`. `problem` holds the message. */
Refusal entry_objection(const LiveEvent *live, const Player *player, Optional *stage,
                        Problem *problem);
