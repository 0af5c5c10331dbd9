/* Times and spans of time as an organiser writes them. */
#pragma once

#include "base/date.h"

typedef struct {
    bool is_relative; /* then `seconds` counts from the moment at which the event is created */
    uint32_t seconds;
    bool zone_assumed; /* the text named no zone, so this machine's was taken */
    char zone[32];     /* the zone taken, as "CET, UTC+01:00" */
} When;

/* Reads "now", "+2h", "2026-12-25 18:00 +01:00", "2026-12-25T17:00Z", "2026-12-25 6pm
 * Europe/Paris". It sets TZ for a moment, so only one thread may run. */
bool when_parse(const char *text, When *when, Problem *problem);

static inline Date when_date(const When *when, Date now) {
    return when->seconds + (when->is_relative ? now : 0);
}
