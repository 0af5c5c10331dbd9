/* An organiser's rulings: on time, attempts, runs, people, matches and the draw. */
#pragma once

#include "server/core/events/live.h"

EventsHandler handle_event_close, handle_event_extend, handle_event_grant, handle_event_disqualify,
    handle_event_reinstate, handle_event_award, handle_event_replay, handle_event_pause,
    handle_event_resume, handle_event_hold, handle_event_draw;

/* While the draw that an event seeds is held, its organiser may see its replays before the close,
 * unless they are an entrant. */
bool refereeing_may_watch(const LiveEvent *qualifier, const Player *player);

/* Audits such a viewing. The first one is a fact, which stops the organiser from entering. */
void refereeing_note_watching(Peer *peer, LiveEvent *live, const char *run);
