/* The published record of a closed event: one JSON object that anyone can check offline. See
 * docs/reference/event-bundles.md. */
#pragma once

#include "protocol/json/json.h"

enum { BUNDLE_VERSION = 1, BUNDLE_MAX_BYTES = 1024 * 1024 * 1024 };

/* Returns a bundle with no log or standings yet. The caller owns it. */
json_t *bundle_begin(const EventPage *page);
void bundle_add_standings(json_t *bundle, const EventPage *page);

/* `stream` is the whole of the server's `event_log`. */
bool bundle_add_log(json_t *bundle, const Buffer *stream, Problem *problem);

typedef struct {
    uint32_t mazes, replays, interrupted, disqualified;
} BundleTally;

/* Checks the commitment, the rules of every fact, every maze, every replay and the standings, and
 * names the first thing that is wrong. */
bool bundle_verify(json_t *bundle, const Progress *progress, BundleTally *tally, Problem *problem);
