#include "game/trial.h"

#include "base/memory.h"
#include "maze/solve.h"

const char *const LOSS_NAMES[LOSS_KINDS] = {"wrong_turn", "hesitation"};

void trial_init(Trial *trial, const Maze *maze) {
    *trial = (Trial){.to_exit = maze_distances(maze, maze->exit)};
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

void trial_follow(Trial *trial, const Rules *rules, const Racer *before, const Racer *after) {
    uint32_t distance = trial->to_exit[after->cell];
    uint32_t waited_ms = after->stamp - before->stamp - rules->step_ms;
    Loss *detour = &trial->detour;
    if (detour->steps == 0 && waited_ms > 0)
        record_loss(trial, (Loss){LOSS_HESITATION, before->cell, before->stamp, waited_ms});

    if (distance < trial->nearest) {
        trial->nearest = distance;
        if (distance == checkpoint_distance(trial->route_steps, trial->splits.count))
            trial->splits.ms[trial->splits.count++] = distance ? after->stamp : after->time_ms;
        return;
    }
    if (detour->steps == 0)
        *detour = (Loss){LOSS_WRONG_TURN, before->cell, before->stamp + waited_ms};
    detour->steps++;
    detour->lost_ms = after->stamp - detour->at_ms;
    if (distance == trial->nearest) {
        record_loss(trial, *detour);
        detour->steps = 0;
    }
}
