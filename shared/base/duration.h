/* Race times as people read them. Nothing here rounds, so no time ever shows as better or worse
 * than it was. */
#pragma once

#include <stdint.h>

/* Returned by value, so `duration_exact(ms).text` can be an argument. */
typedef struct {
    char text[16];
} DurationText;

DurationText duration_exact(uint32_t ms);   /* 0:59.995, 1:02:03.004 */
DurationText duration_tenths(uint32_t ms);  /* 0:59.9, for a running clock */
DurationText duration_seconds(uint32_t ms); /* 0:59 */
