#include "client/core/trial_run.h"

#include "base/deflate.h"
#include "base/memory.h"
#include "game/journal.h"
#include "render/livesplit.h"

const char *const GHOST_NAMES[GHOST_KINDS + 1] = {"best", "record", "off"};

void trial_run_free(TrialRun *trial) {
    message_free(&trial->targets);
    message_free(&trial->review);
    for (GhostKind kind = 0; kind < GHOST_KINDS; kind++)
        free(trial->ghosts[kind].steps);
    *trial = (TrialRun){0};
}

/* In fog the walls are unknown, so only the grid's border is checked. */
static bool walk(Ghost *ghost, const Race *race, const Buffer *journal) {
    JournalReader reader = {journal, race->rules.step_ms, 1};
    Cell cell = race->maze.start;
    for (Input input; journal_next(&reader, &input);) {
        if (input.kind != INPUT_STEP || ghost->step_count == MAX_RACER_STEPS ||
            !(maze_inner_sides(&race->maze, cell) & input.step.direction))
            return false;
        cell = maze_neighbour(&race->maze, cell, (Direction)input.step.direction);
        ghost->steps =
            mem_grow(ghost->steps, ghost->step_count, &ghost->step_capacity, sizeof(GhostStep));
        ghost->steps[ghost->step_count++] = (GhostStep){input.step.stamp, cell};
    }
    return !reader.damaged;
}

static bool take_targets(TrialRun *trial, const Race *race, Message *message) {
    message_keep(&trial->targets, message);
    bool good = true;
    for (uint32_t i = 0; good && i < message->targets.ghosts_count; i++) {
        const GhostInfo *info = &message->targets.ghosts[i];
        Ghost *ghost = &trial->ghosts[info->is_record ? GHOST_RECORD : GHOST_BEST];
        ghost->name = info->name;
        ghost->step_count = 0;
        Buffer journal = {0};
        good = inflate_append(info->inputs, info->inputs_count, JOURNAL_MAX_BYTES, &journal) &&
               walk(ghost, race, &journal);
        buffer_free(&journal);
    }
    return good;
}

static bool take_split(TrialRun *trial, const Split *split) {
    if (split->index > trial->splits.count || split->index >= split->of)
        return false;
    trial->checkpoints = split->of;
    trial->splits.ms[split->index] = split->time_ms;
    trial->splits.count = max_u32(trial->splits.count, split->index + 1);
    return true;
}

static bool take_review(TrialRun *trial, const Race *race, Message *message) {
    for (uint32_t i = 0; i < message->review.worst_count; i++)
        if (message->review.worst[i].cell >= maze_cells(&race->maze))
            return false;
    message_keep(&trial->review, message);
    return true;
}

bool trial_run_take(TrialRun *trial, const Race *race, Message *message) {
    if (!race->active)
        return true;
    if (message->type == MSG_SPLIT)
        return message->split.round != race->round || take_split(trial, &message->split);
    if (message->type == MSG_REVIEW)
        return message->review.round != race->round || take_review(trial, race, message);
    return value_or(message->targets.round, 0) != race->round || trial_run_targets(trial) ||
           take_targets(trial, race, message);
}

Bests bests_of(const Targets *targets) {
    Bests bests = {some(targets->attempts), .record_ms = targets->record_ms};
    bests.best.count = bests.segments.count = targets->splits_count;
    for (uint32_t i = 0; i < targets->splits_count; i++) {
        bests.best.ms[i] = targets->splits[i].best_ms;
        bests.segments.ms[i] = targets->splits[i].segment_ms;
    }
    return bests;
}

bool bests_segment_is_beaten(const Bests *bests, const Splits *splits, uint32_t index) {
    return index < splits->count && index < bests->segments.count &&
           splits_segment(splits, index) < bests->segments.ms[index];
}

uint32_t bests_sum(const Bests *bests, const Splits *splits) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < bests->segments.count; i++)
        sum += bests_segment_is_beaten(bests, splits, i) ? splits_segment(splits, i)
                                                         : bests->segments.ms[i];
    return sum;
}

bool targets_to_livesplit(const Targets *targets, Buffer *out) {
    Bests bests = bests_of(targets);
    if (bests.best.count > 0)
        render_livesplit(&targets->board, targets->attempts, &bests.best, &bests.segments, out);
    return bests.best.count > 0;
}

size_t ghost_steps_at(const Ghost *ghost, uint32_t clock_ms) {
    size_t low = 0, high = ghost->step_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ghost->steps[middle].stamp <= clock_ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
