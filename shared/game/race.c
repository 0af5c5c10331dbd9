#include "game/race.h"

Verdict race_step(Game *game, uint32_t racer, Step step, uint32_t elapsed_ms) {
    return rules_step(&game->rules, &game->maze, &game->racers[racer], step, elapsed_ms);
}

/* A finished racer stays in the fog, and a spectator may be a racer's second terminal. */
Sight race_sight(const Game *game, bool is_racer) {
    if (game->rules.fog == 0 || game_is_over(game))
        return SIGHT_ALL;
    if (is_racer)
        return SIGHT_NEARBY;
    return game->open_fog ? SIGHT_ALL : SIGHT_NONE;
}

uint32_t race_place(const Game *game, uint32_t racer) {
    if (game->racers[racer].status != RACER_FINISHED)
        return 0;
    uint32_t place = 1;
    for (uint32_t i = 0; i < game->racer_count; i++)
        place += game->racers[i].status == RACER_FINISHED &&
                 game->racers[i].time_ms < game->racers[racer].time_ms;
    return place;
}
