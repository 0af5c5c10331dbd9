#include "client/core/chase.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

bool chase_choose(Chase *chase, const Playback *playback, const char *name, Problem *problem) {
    const ReplayPlayer *player = &playback->replay.players[playback->race.you];
    const Track *track = &playback->tracks.of[playback->race.you];
    if (playback->game.mode->has_roles)
        return problem_set(problem, "a co-op game has no ghost: choose a race or a time trial");
    if (name[0] && strcmp(name, player->name) != 0)
        return problem_set(problem,
                           "nobody named '%.80s' is in that run: mazerace replay verify lists who "
                           "is",
                           name);
    GhostStep *steps = mem_array(track->count, sizeof(GhostStep));
    for (size_t i = 0; i < track->count; i++)
        steps[i] = (GhostStep){track->poses[i].at_ms, track->poses[i].cell};
    chase_free(chase);
    *chase = (Chase){.ghost = {chase->name, steps, track->count, track->count},
                     .is_shown = true,
                     .time_ms = player->time_ms,
                     .rules = playback->replay.rules};
    text_copy(chase->name, sizeof chase->name, player->name);
    text_copy(chase->maze, sizeof chase->maze, playback->replay.maze);
    return true;
}

void chase_free(Chase *chase) {
    free(chase->ghost.steps);
    *chase = (Chase){0};
}

/* The time limit is not copied, as a finish window may have cut it short. */
SettingsPatch chase_settings(const Chase *chase) {
    return (SettingsPatch){.mode = MODES[MODE_SOLO].name,
                           .maze = {.id = chase->maze},
                           .step_ms = some(chase->rules.step_ms),
                           .fog = some(chase->rules.fog),
                           .lag_allowance_ms = some(chase->rules.lag_allowance_ms)};
}

void chase_see_change(Chase *chase, const SettingsPatch *change) {
    if (maze_options_name_a_maze(&change->maze) || change->maze.forget_seed ||
        change->maze.route_min.set || change->mode || change->daily.value ||
        change->average.value || change->step_ms.set)
        chase_free(chase);
}
