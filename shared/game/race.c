#include "game/race.h"

Verdict race_apply(Game *game, const Input *input) {
    Racer *racer = &game->racers[input->racer];
    if (input->kind == INPUT_STEP)
        return rules_step(&game->rules, &game->maze, racer, input->step, input->elapsed_ms);
    if (input->kind != INPUT_FORFEIT && input->kind != INPUT_LEAVE)
        return STEP_WRONG_ROLE;
    if (racer->status != RACER_RACING)
        return STEP_NOT_RACING;
    racer->status = input->kind == INPUT_LEAVE ? RACER_LEFT : RACER_FORFEITED;
    return STEP_ACCEPTED;
}

Verdict solo_apply(Game *game, const Input *input) {
    Verdict verdict = race_apply(game, input);
    if (verdict == STEP_ACCEPTED && input->kind == INPUT_STEP)
        trial_follow(&game->trial, &game->rules, &game->racers[0]);
    return verdict;
}

/* In fog, a finisher could help the others, and a spectator could be a racer's second terminal. So
 * neither is shown the maze. */
Sight race_sight(const Game *game, uint32_t racer) {
    if (game->rules.fog == 0 || (game_is_over(game) && !game->stays_secret))
        return SIGHT_ALL;
    if (racer != NO_RACER)
        return SIGHT_NEARBY;
    if (game->shared_fog)
        return SIGHT_UNCOVERED;
    return game->open_fog ? SIGHT_ALL : SIGHT_NONE;
}
