/* Games played straight through the rules, with their journals. The benchmarks use these too. */
#pragma once

#include "base/pool.h"
#include "base/random.h"
#include "protocol/replay.h"

typedef struct {
    Game game;
    Journal journal;
    MazeSpec spec;
    Input *inputs; /* those that were accepted */
    size_t input_count, input_capacity;
    Pool pool;
} Recording;

/* Exits if the settings give no game. Pair with recording_free. */
void recording_begin(Recording *recording, const SettingsPatch *patch, const char *seed,
                     uint32_t racers);
void recording_free(Recording *recording);

Verdict recording_apply(Recording *recording, Input input);

/* A step `pause_ms` later than the pace allows, which arrives at once. */
Verdict recording_step(Recording *recording, uint32_t racer, Direction way, uint32_t pause_ms);

/* A whole game of that mode, with inputs of every kind, legal or not. */
void recording_at_random(Recording *recording, ModeId mode, Random *random);

typedef enum { FULL_PACE, PAUSES_AT_JUNCTIONS, PAUSES_EVERYWHERE, GAITS } Gait;

/* A time trial of exactly that many steps, which wanders and then goes to the exit. */
void recording_of_walk(Recording *recording, uint32_t steps, Gait gait, Random *random);

/* What a server would say of the game. It lives as long as the recording. */
Replay recording_replay(Recording *recording);
