/* The event file that an organiser writes. docs/reference/events.md lists its keys. */
#pragma once

#include "event_file/keys.h"

enum { EVENT_FILE_MAX_BYTES = 64 * 1024 };

/* Reads the text alone, and not the roster that it names. A problem starts with its line, if it has
 * one. Pair with event_file_free, also after a failure. The struct must not be moved. */
bool event_file_parse(EventFile *file, const char *text, Date now, Problem *problem);

/* Also reads the roster. A problem names the file. Show the remarks, also after a failure. */
bool event_file_load(EventFile *file, const char *path, Date now, Problem *problem);

/* Counts the relative times from `now`, and checks the plan with them. */
bool event_file_date(EventFile *file, Date now, PlanFault *fault);

void event_file_free(EventFile *file);
