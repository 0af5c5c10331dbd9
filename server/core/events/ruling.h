/* What every change and ruling goes through: its fact, what follows from it, the audit log, and an
 * answer once it is saved. */
#pragma once

#include "server/core/events/live.h"

/* Records the fact, sees to the rooms and brackets that it affects, and audits it if it has a `by`.
 * `detail` is for the audit log; if NULL, the change's own words are used. If the fact is not
 * allowed, this refuses the request and returns NULL. Otherwise it returns what to tell the asker.
 */
const char *ruling_record(Peer *peer, LiveEvent *live, Fact fact, const char *detail);

/* Answers with a report, once the facts so far are saved. Does nothing if `text` is NULL. */
void ruling_answer(Peer *peer, LiveEvent *live, const char *text);

/* Does both, in the asker's name. */
void ruling_make(Peer *peer, LiveEvent *live, Fact fact, const char *detail);

/* For a Waiter's callback. Returns the asker, unless they have gone or were told of the failure. */
Peer *ruling_asker(const LiveEvent *live, const Waiter *waiter, const char *failure);
