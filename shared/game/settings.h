/* A room's settings and their limits. Clients check with the same code before they ask. */
#pragma once

#include "game/game.h"
#include "maze/recipe.h"

enum {
    ROOM_MIN_SIDE = 2,
    ROOM_MAX_SIDE = 256,
    MIN_STEP_MS = 10,
    MAX_STEP_MS = 1000,
    MAX_COUNTDOWN_S = 60,
    MAX_FOG = 32,
    MAX_LAG_ALLOWANCE_MS = 5000,
    MAX_TIME_LIMIT_S = 24 * 3600,
    PASSWORD_MAX_BYTES = 128,
};

typedef struct {
    const Mode *mode;
    MazeRecipe maze;
    uint32_t players; /* start once this many are ready; 0 for everyone */
    uint32_t step_ms;
    uint32_t countdown_s;
    uint32_t fog;
    uint32_t lag_allowance_ms;
    uint32_t time_limit_s; /* 0 for one that suits the size */
    bool open_fog;
    bool show_explorer;
    bool is_private;
    bool daily; /* the maze is the server's for the day */
    char password[PASSWORD_MAX_BYTES + 1];
} Settings;

/* Changes to settings, from a command line or the wire. Each may be left out. */
typedef struct {
    const char *mode;
    MazeOptions maze;
    Optional players;
    Optional step_ms;
    Optional countdown_s;
    Optional fog;
    Optional lag_allowance_ms;
    Optional time_limit_s;
    Optional open_fog;
    Optional show_explorer;
    Optional is_private;
    const char *password; /* empty to remove it */
    const char *role;     /* the creator's, in co-op */
    Optional daily;
} SettingsPatch;

/* Starts from the defaults, and applies `patch`. */
bool settings_create(Settings *settings, const SettingsPatch *patch, Problem *problem);

/* On failure the settings are unchanged. */
bool settings_apply(Settings *settings, const SettingsPatch *patch, Problem *problem);

/* Gives what a room's members may know, without the seed or password. The texts are static. */
SettingsPatch settings_describe(const Settings *settings);

bool settings_describe_mode(const SettingsPatch *described, ModeId mode);

bool password_check(const char *password, Problem *problem);

Rules settings_rules(const Settings *settings);

/* Whether each game is on a fresh secret maze of a preset's one par. */
static inline bool settings_draw_equal_mazes(const Settings *settings) {
    return settings->maze.preset && settings->maze.spec.seed[0] == '\0';
}

/* False when spectators see what a racer cannot, or the navigator sees the explorer. */
bool settings_are_ranked(const Settings *settings);
