/* The keys of an event file, and how each value is read. Only file.c needs this. */
#pragma once

#include "event_file/file.h"

/* An event file while its lines are being read. */
typedef struct {
    EventFile *file;
    uint32_t heat_count;
    uint32_t every_s;
} Draft;

typedef struct EventKey {
    const char *name;
    const char *section;
    bool (*read)(const struct EventKey *key, const char *value, Draft *draft, Problem *problem);
    size_t offset; /* in the EventFile */
    uint32_t low, high;
    unsigned formats; /* a bit for each that takes it; 0 for all */
} EventKey;

enum { EVENT_KEY_COUNT = 35 };
extern const EventKey EVENT_KEYS[EVENT_KEY_COUNT];
