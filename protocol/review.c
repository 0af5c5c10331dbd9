#include "protocol/review.h"

Review review_of(const Trial *trial, const Racer *racer) {
    return (Review){
        .wrong_turns = trial->totals[LOSS_WRONG_TURN].count,
        .wrong_turns_ms = trial->totals[LOSS_WRONG_TURN].lost_ms,
        .hesitations = trial->totals[LOSS_HESITATION].count,
        .hesitations_ms = trial->totals[LOSS_HESITATION].lost_ms,
        .late_ms = racer->status == RACER_FINISHED ? racer->time_ms - racer->stamp : 0,
        .worst = trial->worst,
        .worst_count = trial->worst_count,
    };
}

void trials_see(void *context, const Game *game, const Input *input) {
    Trial *trials = ((Trials *)context)->of;
    if (!review_applies(game))
        return;
    if (!input) {
        trial_init(&trials[0], &game->maze);
        for (uint32_t i = 1; i < game->racer_count; i++)
            trials[i] = trials[0];
    } else if (input->kind == INPUT_STEP) {
        trial_follow(&trials[input->racer], &game->rules, &game->racers[input->racer]);
    } else {
        for (uint32_t i = 0; i < game->racer_count; i++)
            if (game->racers[i].status != RACER_RACING)
                trial_end_detour(&trials[i]);
    }
}

void trials_free(Trials *trials) {
    trial_free(&trials->of[0]);
}
