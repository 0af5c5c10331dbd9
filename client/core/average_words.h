/* An average of five in words, as the terminal and the command line show it. */
#pragma once

#include "protocol/messages.h"

/* A server from before averages ignores the setting, and would pass single runs off as one. */
#define NO_AVERAGES_HERE "this server is too old for averages of five: ask its host to upgrade"

/* Whether `entry` asked for an average, and its `answer` is a room without one. */
static inline bool average_was_ignored(const Message *entry, const Message *answer) {
    return entry->type == MSG_CREATE && entry->settings.average.value && answer->type == MSG_ROOM &&
           !answer->room.average;
}

typedef struct {
    char text[96];
} AverageText;

/* Gives "0:05.314 (0:04.200) (unfinished)". The brackets mark a run that is dropped. */
AverageText average_times(const AverageRun *runs, uint32_t count);

/* Gives "2 of 5 runs done", "Average 0:05.314" or why there is none. */
AverageText average_outcome(const AverageInfo *average);

/* Gives "Best average! Rank 3". The text is empty for a set that was not ranked. */
AverageText average_rank(const AverageInfo *average);
