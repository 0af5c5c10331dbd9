/* Where each racer of a replay was and when, and where they lost time. */
#pragma once

#include "protocol/review.h"

/* A racer after one of their inputs. In co-op, the lever and actions are on the explorer's track.
 */
typedef struct {
    uint32_t at_ms;
    Cell cell;
    uint32_t steps;
    uint32_t penalty_ms;
    uint32_t cleared; /* as in Journey */
    uint8_t strikes;
    uint8_t way; /* the direction of the step that led here, or NOWHERE */
    uint8_t open;
    bool is_wrong; /* That step was part of a wrong turn. */
} Pose;

typedef struct {
    Pose *poses; /* the first is at go */
    size_t count;
    size_t capacity;
    Optional ended_ms;
} Track;

/* All zeroes to begin with. Pair with tracks_free. */
typedef struct {
    Track of[MAX_RACERS];
    Trials trials;
    uint32_t length_ms;
} Tracks;

/* Use this as a ReplayWatcher's `see`, with the Tracks as its context. */
void tracks_see(void *context, const Game *game, const Input *input);

void tracks_free(Tracks *tracks);
