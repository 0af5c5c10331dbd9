/* Following one racer's run against the distance to the exit: its splits, and where its time went.
 * A step changes that distance by at most one, so every route passes every checkpoint. */
#pragma once

#include "game/rules.h"

enum { MAX_SPLITS = 5, WORST_LOSSES = 8 };

typedef enum { LOSS_WRONG_TURN, LOSS_HESITATION, LOSS_KINDS } LossKind;
extern const char *const LOSS_NAMES[LOSS_KINDS];

/* A wrong turn lasts from a step that leads no nearer to the exit until the racer is as near it
 * again. A hesitation is a wait before any other step. */
typedef struct {
    uint32_t kind;
    uint32_t cell; /* where it began */
    uint32_t at_ms;
    uint32_t lost_ms;
    uint32_t steps; /* wasted */
} Loss;

typedef struct {
    uint32_t count;
    uint32_t lost_ms;
} LossTotal;

/* Times since go, at each checkpoint reached. The last checkpoint is the exit. */
typedef struct {
    uint32_t ms[MAX_SPLITS];
    uint32_t count;
} Splits;

/* All zeroes is no trial. In a finished run, par and the totals add up to the last stamp. */
typedef struct {
    uint32_t *to_exit;
    uint32_t route_steps;
    Cell cell;        /* where the last step ended */
    uint32_t stamp;   /* of the last step */
    bool was_wrong;   /* whether the last step was part of a wrong turn */
    uint32_t nearest; /* the least distance so far */
    Loss detour;      /* the wrong turn under way, if it has steps */
    Splits splits;
    LossTotal totals[LOSS_KINDS];
    Loss worst[WORST_LOSSES]; /* the longest first */
    uint32_t worst_count;
} Trial;

/* Pair with trial_free, which also takes a zeroed trial. */
void trial_init(Trial *trial, const Maze *maze);
void trial_free(Trial *trial);

/* Takes the racer after each of their accepted steps. */
void trial_follow(Trial *trial, const Rules *rules, const Racer *racer);

/* Counts the wrong turn that is under way, for a racer who stops in the middle of one. */
void trial_end_detour(Trial *trial);

static inline uint32_t checkpoint_count(uint32_t route_steps) {
    return min_u32(MAX_SPLITS, route_steps);
}

/* How many steps from the exit a checkpoint lies. */
static inline uint32_t checkpoint_distance(uint32_t route_steps, uint32_t index) {
    uint32_t count = checkpoint_count(route_steps);
    return index < count ? route_steps * (count - 1 - index) / count : 0;
}

/* The time from the checkpoint before. */
static inline uint32_t splits_segment(const Splits *splits, uint32_t index) {
    return splits->ms[index] - min_u32(splits->ms[index], index ? splits->ms[index - 1] : 0);
}
