#include "game/trial.h"

#include "base/memory.h"
#include "maze/solve.h"

const char *const LOSS_NAMES[LOSS_KINDS] = {"wrong_turn", "hesitation"};

void trial_init(Trial *trial, const Maze *maze) {
    *trial = (Trial){.to_exit = maze_distances(maze, maze->exit), .cell = maze->start};
    trial->route_steps = trial->nearest = trial->to_exit[maze->start];
}

void trial_free(Trial *trial) {
    free(trial->to_exit);
    *trial = (Trial){0};
}

static void record_loss(Trial *trial, Loss loss) {
    trial->totals[loss.kind].count++;
    trial->totals[loss.kind].lost_ms += loss.lost_ms;

    uint32_t at = trial->worst_count;
    for (; at > 0 && trial->worst[at - 1].lost_ms < loss.lost_ms; at--)
        if (at < WORST_LOSSES)
            trial->worst[at] = trial->worst[at - 1];
    if (at < WORST_LOSSES)
        trial->worst[at] = loss;
    trial->worst_count = min_u32(trial->worst_count + 1, WORST_LOSSES);
}

void trial_follow(Trial *trial, const Rules *rules, const Racer *racer) {
    uint32_t distance = trial->to_exit[racer->cell];
    uint32_t left_at = racer->stamp - rules->step_ms;
    Loss *detour = &trial->detour;
    if (detour->steps == 0) {
        if (left_at > trial->stamp)
            record_loss(trial,
                        (Loss){LOSS_HESITATION, trial->cell, trial->stamp, left_at - trial->stamp});
        *detour = (Loss){LOSS_WRONG_TURN, trial->cell, left_at};
    }
    trial->cell = racer->cell;
    trial->stamp = racer->stamp;
    trial->was_wrong = distance >= trial->nearest;

    if (!trial->was_wrong) {
        trial->nearest = distance;
        if (distance == checkpoint_distance(trial->route_steps, trial->splits.count))
            trial->splits.ms[trial->splits.count++] = distance ? racer->stamp : racer->time_ms;
        return;
    }
    detour->steps++;
    detour->lost_ms = racer->stamp - detour->at_ms;
    if (distance == trial->nearest)
        trial_end_detour(trial);
}

void trial_end_detour(Trial *trial) {
    if (trial->detour.steps > 0)
        record_loss(trial, trial->detour);
    trial->detour.steps = 0;
}
