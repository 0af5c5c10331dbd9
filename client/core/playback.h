/* A verified replay, laid out so that any moment of it can be shown at once. */
#pragma once

#include "client/core/coop_game.h"
#include "client/core/race.h"
#include "protocol/replay.h"
#include "protocol/tracks.h"

/* Zero it, decode `replay`, and call replay_verify with playback_watcher and `game`. Pair with
 * playback_free, whether or not that succeeds. It must not be moved. */
typedef struct {
    Replay replay;
    Game game;
    Tracks tracks;
    Message first_piece; /* of a download; it names the event, if the run has one */

    /* The moment last sought, as a live game would have it. Both borrow from `game`. */
    Race race; /* its `you` is the racer followed */
    CoopGame coop;
    Badge badges[MAX_RACERS];
    size_t traced; /* how many poses of that racer the trail covers */
} Playback;

ReplayWatcher playback_watcher(Playback *playback);

/* Call after replay_annotate. Follows the racer of this name, or else the winner. */
void playback_begin(Playback *playback, const char *name);

void playback_free(Playback *playback);

/* Returns the moment of the next change after `clock_ms`, or the length if there is none. */
uint32_t playback_seek(Playback *playback, uint32_t clock_ms, uint32_t followed);
