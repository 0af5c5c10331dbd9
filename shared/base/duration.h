/* Race times as people read them. Nothing here rounds, so no time ever shows as better or worse
 * than it was. */
#pragma once

#include "base/common.h"

/* Returned by value, so `duration_exact(ms).text` can be an argument. */
typedef struct {
    char text[16];
} DurationText;

DurationText duration_exact(uint32_t ms);   /* 0:59.995, 1:02:03.004 */
DurationText duration_tenths(uint32_t ms);  /* 0:59.9, for a running clock */
DurationText duration_seconds(uint32_t ms); /* 0:59 */

/* A span of seconds in its two largest units: "2h 5m", "45s", "3d". */
DurationText span_text(uint32_t seconds);

/* Reads "90s", "10 min", "1h30m", "1.5 hours", "2 days", up to ten years. A unit is needed. */
bool span_parse(const char *text, uint32_t *seconds);
