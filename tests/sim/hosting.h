/* Short ways to set up an event in a world. */
#pragma once

#include "tests/sim/world.h"

/* Adds an actor, 100 ms away, and waits until it is online. A NULL secret is a guest's. */
Actor *sign_in(World *world, const char *strategy, const char *name, const char *secret);

/* A time attack of one attempt, open for a minute from now. */
EventPlan short_event(const World *world);

/* Returns its ID. */
Token event_create(Actor *organiser, EventPlan plan);

/* Has just enough to be decoded, with `text` wherever one is required. */
Message bare_message(MessageType type, const char *text);
