/* An event in words, for the terminal game and the command line alike. */
#pragma once

#include "protocol/events.h"

typedef struct {
    char text[256];
} Words;

Words event_format_words(const EventPlan *plan);
Words event_maze_words(const EventPlan *plan);
Words event_rule_words(const EventPlan *plan);
Words event_entry_words(const EventPlan *plan);
const char *event_tie_break_words(const EventPlan *plan);

/* "opens in 2h 5m", "45m left", "heat in 3m 10s", "closed". */
Words event_time_words(const EventSummary *event, Date now);
