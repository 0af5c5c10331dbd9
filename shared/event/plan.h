/* What an organiser decides about an event. It is published, and changes only by a fact. */
#pragma once

#include "base/date.h"
#include "base/pool.h"
#include "game/settings.h"

enum {
    EVENT_NAME_MAX_BYTES = 160,
    SEASON_NAME_MAX_BYTES = 80,
    MAX_SEASON_EVENTS = 50,
    DESCRIPTION_MAX_BYTES = 1000,
    MAX_ENTRANTS = 2000,
    MAX_BRACKET = 256,
    MAX_SWISS_ROUNDS = 9, /* so that all its matches fit in one message */
    MAX_MATCHES = (MAX_SWISS_ROUNDS + 2) * MAX_BRACKET / 2, /* with a bye for everyone */
    MAX_ROUNDS = 16,                                        /* in one section of a bracket */
    MAX_STAGES = 50,                                        /* mazes or heats */
    MAX_ATTEMPTS = 1000,
    MAX_BEST_OF = 15,
    MAX_POINTS = 10000,
    MAX_WAIT_S = 30 * SECONDS_IN_A_DAY,
    MAX_SPECTATOR_DELAY_S = 300,
};

typedef struct {
    const char *name;
    uint32_t format; /* an EventFormatId */
    Date opens;
    Optional closes; /* heats and matches end by themselves, so they need none */
    bool bots;
    bool has_roster;
    bool invitations;
    SettingsPatch settings;
    const char *description; /* or NULL */
    const char *season;      /* the name of the league that it counts in, or NULL */
    Optional unlisted;
    Optional sign_up; /* players may add themselves to a roster or a bracket, until it opens */
    Optional created; /* the moment from which its file's relative times count */

    /* For stages that are mazes. */
    uint32_t mazes;
    uint32_t attempts; /* on each maze */
    bool same_maze;
    bool hide_times;

    /* For heats. */
    const Date *heats;
    uint32_t heats_count;
    const uint32_t *points; /* by place */
    uint32_t points_count;
    uint32_t check_in_s;

    /* For matches. */
    uint32_t best_of;
    uint32_t no_show_s;
    Optional third_place; /* a flag, for a knockout */
    Optional final_reset; /* a flag, for a double elimination */
    Optional rounds;      /* for a Swiss; left out, the number of entrants decides */

    /* For heats and matches. */
    const char *qualifier; /* the ID of the time attack that seeds it, or NULL */
    uint32_t qualify;      /* how many of the qualifier's best take part */

    Optional spectator_delay_s; /* left out where nobody may watch */
} EventPlan;

/* What is wrong with a plan. */
typedef struct {
    Problem *problem;
    const char *key; /* the key of an event file that the problem is about */
} PlanFault;

/* Notes the key, and returns the problem for the caller to set. */
static inline Problem *blame(PlanFault *fault, const char *key) {
    fault->key = key;
    return fault->problem;
}

bool season_check_name(const char *name, Problem *problem);

/* Refuses a new event that would be over, or have missed a heat, before it began. */
bool plan_is_timely(const EventPlan *plan, Date now, PlanFault *fault);

/* Copies a checked plan with every default spelt out, so that no later release can change it. */
EventPlan plan_copy(const EventPlan *plan, const Settings *settings, Pool *pool);

/* Narrows the recipe's route to one length that is common enough to be drawn again and again.
 * It samples mazes, which can take a second. */
bool recipe_choose_par(MazeRecipe *recipe, Problem *problem);
