/* The co-op mode: an explorer walks a quest that only the navigator can see. See Mode. */
#pragma once

#include "game/game.h"

/* A role is also its player's index among the game's racers. */
typedef enum { EXPLORER, NAVIGATOR, ROLE_COUNT } CoopRole;
extern const char *const ROLE_NAMES[ROLE_COUNT];

enum {
    FLARES = 3,
    FLARE_MS = 3000,
    STRIKE_PENALTY_MS = 10000,
    TOOL_PENALTY_MS = 10000,
    MOST_PENALTIES = 10000
};

bool role_named(const char *name, CoopRole *role, Problem *problem);
bool gate_colour_named(const char *name, Colour *colour, Problem *problem);

Verdict coop_apply(Game *game, const Input *input);
Sight coop_sight(const Game *game, uint32_t racer);

/* Whether the navigator is shown the explorer at this moment. */
bool coop_shows_explorer(const Game *game, uint32_t elapsed_ms);

static inline uint32_t coop_penalty_ms(const Game *game) {
    const Journey *journey = &game->journey;
    return min_u32(journey->strikes, MOST_PENALTIES) * STRIKE_PENALTY_MS +
           (uint32_t)(journey->has_dug + journey->has_lured) * TOOL_PENALTY_MS;
}
