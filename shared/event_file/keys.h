/* What an event file says, and how the value of each key is read. */
#pragma once

#include "event/format.h"
#include "event_file/roster.h"
#include "event_file/when.h"

typedef struct {
    Pool pool;
    Remarks remarks;
    Date now;       /* when the file was read, for "today" and "tomorrow" */
    EventPlan plan; /* its dates are those of the last event_file_date */
    When opens, closes;
    When heats[MAX_STAGES];
    uint32_t rounds, every_s; /* the other way to give the heats' times; or a Swiss's rounds */
    bool every_is_in_days;
    Date heat_dates[MAX_STAGES];
    uint32_t points[MAX_RACERS];
    const char *roster_path; /* as written */
    const char *roster_column;
    const char *roster_encoding;
    Roster roster;
    const char *assumed_zone; /* NULL unless a time was given without a zone */
} EventFile;

typedef struct EventKey {
    const char *name;
    const char *section;
    bool (*read)(const struct EventKey *key, const char *value, EventFile *file, Problem *problem);
    size_t offset; /* in the EventFile */
    uint32_t low, high;
} EventKey;

enum { EVENT_KEY_COUNT = 42 };
extern const EventKey EVENT_KEYS[EVENT_KEY_COUNT];
