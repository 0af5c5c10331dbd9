/* Creating and deleting events, and inviting their entrants. */
#pragma once

#include "server/core/events/live.h"

Handler handle_event_roster;
EventsHandler handle_event_create, handle_event_delete;

/* Makes a name that an organiser typed into one that a player can claim. */
bool organising_clean_name(const char *typed, char name[NAME_SIZE], Problem *problem);

/* Answers an `event_add`, with a code for the new entrant if the event has invitations. */
void organising_invite(const LiveEvent *live, Peer *peer, const char *name);
