/* What a history's row for an event's run needs from its replay and its maze. */
#pragma once

#include "protocol/bodies.h"

/* Takes the start of a replay file. Whoever is not in it left just before go. */
RacerStatus event_run_status(const uint8_t *bytes, size_t length, const char *name);

/* Builds the row's maze, unless the page has a run on it already. */
uint32_t event_run_par_ms(const HistoryRow *row, const History *page);
