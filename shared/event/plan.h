/* What an organiser decides about an event. It is published, and never changes. */
#pragma once

#include "base/date.h"
#include "base/pool.h"
#include "game/settings.h"

typedef enum { EVENT_TIME_ATTACK, EVENT_HEATS, EVENT_KNOCKOUT, EVENT_FORMATS } EventFormat;
extern const char *const EVENT_FORMAT_NAMES[EVENT_FORMATS];

enum {
    EVENT_NAME_MAX_BYTES = 160,
    MAX_ENTRANTS = 2000,
    MAX_BRACKET = 256,
    MAX_STAGES = 50, /* mazes or heats */
    MAX_ATTEMPTS = 1000,
    MAX_BEST_OF = 15,
    MAX_POINTS = 10000,
    MAX_WAIT_S = 30 * SECONDS_IN_A_DAY,
    MAX_SPECTATOR_DELAY_S = 300,
};

typedef struct {
    const char *name;
    uint32_t format;
    Date opens;
    Optional closes; /* the other formats end by themselves, so only a time attack needs it */
    bool bots;
    bool has_roster;
    bool invitations;
    SettingsPatch settings;

    /* A time attack's. */
    uint32_t mazes;
    uint32_t attempts; /* on each maze */
    bool same_maze;
    bool hide_times;

    /* Of heats. */
    const Date *heats;
    uint32_t heats_count;
    const uint32_t *points; /* by place */
    uint32_t points_count;
    uint32_t check_in_s;

    /* A knockout's. */
    uint32_t best_of;
    uint32_t no_show_s;
    const char *qualifier; /* the ID of the time attack that seeds it, or NULL for the roster */
    uint32_t qualify;      /* how many of that one's best take part */

    Optional spectator_delay_s; /* left out where nobody may watch */
} EventPlan;

/* Checks all of it, and gives the settings of the event's rooms. */
bool plan_check(const EventPlan *plan, Settings *settings, Problem *problem);

typedef struct {
    Problem *problem;
    const char *key; /* of an event file, after a failure: the one that the problem is about */
} PlanFault;

/* As plan_check. */
bool plan_is_sound(const EventPlan *plan, Settings *settings, PlanFault *fault);

/* Refuses a new event that would be over, or have missed a heat, before it began. */
bool plan_is_timely(const EventPlan *plan, Date now, PlanFault *fault);

/* A copy of a checked plan, with every default spelt out, so no later release can change it. */
EventPlan plan_copy(const EventPlan *plan, const Settings *settings, Pool *pool);

/* Whether times on different mazes are compared, so that all must have one par. */
static inline bool plan_needs_equal_par(const EventPlan *plan) {
    return plan->format == EVENT_TIME_ATTACK && !plan->same_maze;
}

/* Narrows the recipe's route to one length that is common enough to be drawn again and again.
 * It samples mazes, which can take a second. */
bool recipe_choose_par(MazeRecipe *recipe, Problem *problem);
