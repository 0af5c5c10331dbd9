/* What a player can aim for next: a better medal, or a longer maze. */
#pragma once

#include "maze/recipe.h"

typedef enum { MEDAL_NONE, MEDAL_BRONZE, MEDAL_SILVER, MEDAL_GOLD, MEDAL_COUNT } Medal;
extern const char *const MEDAL_NAMES[MEDAL_COUNT];

/* Returns the slowest time that earns the medal, which must not be MEDAL_NONE. */
uint32_t medal_time_ms(Medal medal, uint32_t par_ms);

Medal medal_for(uint32_t time_ms, uint32_t par_ms);

/* Returns the shortest preset whose routes all have more steps than this, or NULL. */
const Preset *preset_after(uint32_t route_steps);
