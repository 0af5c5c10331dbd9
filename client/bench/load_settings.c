#include "client/bench/load_settings.h"

#include <math.h>

enum { RACE_MS = 60 * 1000, SHORTEST_SIDE = 3 };

/* The steps through a square backtracker maze are its side to about these powers. */
static const double ROUTE_POWER = 1.64, SEARCH_POWER = 1.8;

static MazeOptions maze_taking(const LoadPlan *plan, uint32_t duration_ms) {
    double steps = (double)duration_ms / plan->step_ms;
    double side = pow(steps, 1 / (plan->fog ? SEARCH_POWER : ROUTE_POWER));
    Optional whole = some((uint32_t)clamp_int((int)lround(side), SHORTEST_SIDE, ROOM_MAX_SIDE));
    return (MazeOptions){.algorithm = "backtracker", .width = whole, .height = whole};
}

SettingsPatch load_settings_first(const LoadPlan *plan, uint32_t room) {
    return (SettingsPatch){
        .maze = maze_taking(plan, RACE_MS * (room + 1) / load_rooms(plan)),
        .step_ms = some(plan->step_ms),
        .countdown_s = some(0),
        .fog = some(plan->fog),
        .open_fog = some(plan->fog && plan->spectators),
        .is_private = some(true),
    };
}

SettingsPatch load_settings_usual(const LoadPlan *plan) {
    SettingsPatch patch = {.maze = maze_taking(plan, RACE_MS)};
    if (!plan->fog) {
        patch.maze.route_min = some(RACE_MS / plan->step_ms * 3 / 4);
        patch.maze.route_max = some(RACE_MS / plan->step_ms * 5 / 4);
    }
    return patch;
}
