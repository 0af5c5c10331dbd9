/* A chase is a time trial against the ghost of a run that the player chose. */
#pragma once

#include "base/name.h"
#include "client/core/playback.h"
#include "client/core/trial_run.h"

typedef enum { CHASE_NONE, CHASE_LEAVING, CHASE_ENTERING, CHASE_IN_ROOM } ChaseState;

/* All zeroes is no chase. It must not be moved. */
typedef struct {
    ChaseState state;
    Ghost ghost;
    bool is_shown; /* It takes the place of the usual ghosts. */
    Optional time_ms;
    char name[NAME_SIZE];
    char maze[MAZE_ID_MAX_LENGTH + 1];
    Rules rules;
} Chase;

/* Replaces the chase with one of this racer of a verified replay, or of its winner if `name` is
 * empty. On failure the chase is unchanged. Pair with chase_free. */
bool chase_choose(Chase *chase, const Playback *playback, const char *name, Problem *problem);
void chase_free(Chase *chase);

/* Gives the settings of a time trial on the run's maze, under its rules. */
SettingsPatch chase_settings(const Chase *chase);

/* Ends the chase if this change to our room leaves the ghost on another maze or at another pace. */
void chase_see_change(Chase *chase, const SettingsPatch *change);
