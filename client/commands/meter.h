/* A line of progress on standard error. It shows only on a terminal, and only once a job has taken
 * long enough to wonder about. */
#pragma once

#include "base/progress.h"

typedef struct {
    Progress progress;
    Millis next_at;
    const char *stage; /* the one on show, or NULL */
} Meter;

/* Returns the Progress to give to the job, or NULL when there is no terminal. */
const Progress *meter_start(Meter *meter);

/* Wipes the line. A later report brings it back. */
void meter_clear(Meter *meter);
