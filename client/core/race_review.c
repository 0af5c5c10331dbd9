#include "client/core/race_review.h"

#include <string.h>

#include "protocol/review.h"

bool race_review(const Race *race, const Result *own, Review *review, Loss worst[WORST_LOSSES]) {
    if (!race->to_exit || race->off_clock_ms || own->status != RACER_FINISHED)
        return false;
    Trial trial;
    Racer racer = {.cell = race->maze.start};
    trial_init(&trial, &race->maze);
    for (size_t i = 0; i < race->taken_count; i++)
        if (rules_step(&race->rules, &race->maze, &racer, race->taken[i], race->taken[i].stamp) ==
            STEP_ACCEPTED)
            trial_follow(&trial, &race->rules, &racer);
    racer.time_ms = max_u32(racer.stamp, own->time_ms.value);
    *review = review_of(&trial, &racer);
    review->worst = memcpy(worst, trial.worst, sizeof trial.worst);
    trial_free(&trial);
    return racer.status == RACER_FINISHED && racer.steps == own->steps;
}
