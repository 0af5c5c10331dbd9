/* Times as an organiser writes them. These set TZ for a moment, so only one thread may run. */
#pragma once

#include "base/date.h"

typedef enum {
    WHEN_RELATIVE, /* `seconds` counts from the moment at which the event is created */
    WHEN_MOMENT,
    WHEN_DAY,   /* only a date was written */
    WHEN_CLOCK, /* only a time of day was written, in a list */
} WhenKind;

typedef struct {
    WhenKind kind;
    uint32_t seconds;
    Date written;       /* what the clocks show there, counted as if it were UTC */
    char zone[64];      /* a value for TZ, or empty for this machine's zone */
    char zone_text[32]; /* the zone at that moment, as "CET, UTC+01:00" */
} When;

/* Reads "now", "+2h", "2026-12-25T17:00Z", "25 Dec 2026 6pm Europe/Paris", "tomorrow 18:00". */
bool when_parse(const char *text, Date now, When *when, Problem *problem);

/* Reads `list[index]`, and moves to the comma, semicolon or end after it. A time of day alone
 * shares its day and its zone with the time before it. */
bool when_parse_listed(const char **cursor, Date now, When *list, uint32_t index, Problem *problem);

/* Keeps the time of day in its zone, even if the clocks change between the two days. */
bool when_add_days(When *when, uint32_t days, Problem *problem);

static inline Date when_date(const When *when, Date now) {
    return when->seconds + (when->kind == WHEN_RELATIVE ? now : 0);
}

static inline bool when_assumes_zone(const When *when) {
    return when->kind != WHEN_RELATIVE && !when->zone[0];
}
