#include "base/duration.h"

#include <stdio.h>
#include <string.h>

static DurationText without_last(size_t characters, uint32_t ms) {
    DurationText result = duration_exact(ms);
    result.text[strlen(result.text) - characters] = '\0';
    return result;
}

DurationText duration_exact(uint32_t ms) {
    DurationText result;
    uint32_t hours = ms / 3600000, minutes = ms / 60000 % 60, seconds = ms / 1000 % 60;
    if (hours)
        snprintf(result.text, sizeof result.text, "%u:%02u:%02u.%03u", hours, minutes, seconds,
                 ms % 1000);
    else
        snprintf(result.text, sizeof result.text, "%u:%02u.%03u", minutes, seconds, ms % 1000);
    return result;
}

DurationText duration_tenths(uint32_t ms) {
    return without_last(2, ms);
}

DurationText duration_seconds(uint32_t ms) {
    return without_last(4, ms);
}
