/* Getting into an event's rooms: to play, to practise, or to watch. */
#pragma once

#include "server/core/events/live.h"

EventsHandler handle_event_play, handle_event_watch;

/* Checks that the player could play now, and if so sets `stage`. `problem` holds the message. */
Refusal entry_check(const LiveEvent *live, const Player *player, Optional *stage, Problem *problem);

/* The part of that which refuses guests and bots. */
Refusal entry_check_player(const LiveEvent *live, const Player *player);

/* Whether leaving this seat, which may be NULL, would give up a race against others. */
bool entry_is_in_a_race(const Seat *seat);
