/* A player's statistics in words, as the terminal and the command line show them. */
#pragma once

#include "protocol/bodies.h"

typedef struct {
    const char *label;
    char text[120];
} StatsLine;

typedef struct {
    StatsLine lines[8];
    size_t count;
} StatsLines;

/* A figure that the statistics lack has no line. */
StatsLines stats_in_words(const PlayerStats *stats);

/* Says which runs count, for a player who has none. */
extern const char STATS_WITHOUT_RUNS[];
