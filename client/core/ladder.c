#include "client/core/ladder.h"

const char *const MEDAL_NAMES[MEDAL_COUNT] = {"No", "Bronze", "Silver", "Gold"};

/* Par leaves no time to look at the maze, so each medal allows for that too. */
uint32_t medal_time_ms(Medal medal, uint32_t par_ms) {
    enum { READING_MS = 1000 };
    static const uint32_t TIMES_PAR[MEDAL_COUNT] = {
        [MEDAL_BRONZE] = 5, [MEDAL_SILVER] = 3, [MEDAL_GOLD] = 2};
    return par_ms * TIMES_PAR[medal] + READING_MS;
}

Medal medal_for(uint32_t time_ms, uint32_t par_ms) {
    Medal medal = MEDAL_GOLD;
    while (medal > MEDAL_NONE && time_ms > medal_time_ms(medal, par_ms))
        medal--;
    return medal;
}

const Preset *preset_after(uint32_t route_steps) {
    const Preset *next = NULL;
    for (const Preset *preset = PRESETS; preset < PRESETS + PRESET_COUNT; preset++)
        if (preset->route_min > route_steps && (!next || preset->route_min < next->route_min))
            next = preset;
    return next;
}
