/* Prints, for each gait, a line of the sizes of the replays of many 2,000-step runs. */
#include <stdio.h>

#include "tests/unit/recording.h"

enum { STEPS = 2000, RUNS = 50 };

int main(void) {
    Random random;
    random_open(&random, "replays", "bench");
    for (Gait gait = 0; gait < GAITS; gait++)
        for (int run = 1; run <= RUNS; run++) {
            Recording recording;
            recording_of_walk(&recording, STEPS, gait, &random);
            Replay replay = recording_replay(&recording);
            Buffer file = {0};
            replay_encode(&replay, &recording.journal.bytes, &file);
            printf("%zu%c", file.length, run < RUNS ? ' ' : '\n');
            buffer_free(&file);
            recording_free(&recording);
        }
    random_close(&random);
    return 0;
}
