/* A room's settings and their limits. Clients check with the same code before they ask. */
#pragma once

#include "base/buffer.h"
#include "game/game.h"
#include "maze/recipe.h"

enum {
    ROOM_MIN_SIDE = 2,
    ROOM_MAX_SIDE = 256,
    MIN_STEP_MS = 10,
    DEFAULT_STEP_MS = 80,
    MAX_STEP_MS = 1000,
    MAX_COUNTDOWN_S = 60,
    MAX_FOG = 32,
    DEFAULT_LAG_ALLOWANCE_MS = 400,
    MAX_LAG_ALLOWANCE_MS = 5000,
    MAX_TIME_LIMIT_S = 24 * 3600,
    MAX_FIRST_TO = 99,
    MAX_FINISH_WINDOW_S = 3600,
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
    uint32_t time_limit_s;    /* 0 for one that suits the size */
    uint32_t first_to;        /* the wins that end a match; 0 for races with no match */
    uint32_t finish_window_s; /* how long a race goes on after its first finish; 0 for no window */
    bool auto_window;         /* `finish_window_s` follows the maze's size and the pace. */
    bool open_fog;
    bool show_explorer;
    bool is_private;
    bool daily;   /* the maze is the server's for the day */
    bool average; /* The time trials come in sets of five. */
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
    Optional first_to;
    Optional finish_window_s;
    Optional auto_window;
    Optional average;
} SettingsPatch;

/* Starts from the defaults, and applies `patch`. */
bool settings_create(Settings *settings, const SettingsPatch *patch, Problem *problem);

/* On failure the settings are unchanged. */
bool settings_apply(Settings *settings, const SettingsPatch *patch, Problem *problem);

/* Gives what a room's members may know, without the seed or password. The texts are static. */
SettingsPatch settings_describe(const Settings *settings);

/* Appends what differs, as in "pace 100 ms, fog 6". It tells neither the seed nor the password.
 * Returns whether the game itself has changed, and not only who may come in or when it starts. */
bool settings_describe_change(const Settings *before, const Settings *after, Buffer *text);

bool settings_describe_mode(const SettingsPatch *described, ModeId mode);

bool password_check(const char *password, Problem *problem);

Rules settings_rules(const Settings *settings);

/* Only a race has matches and a finish window. A room keeps those settings through other modes. */
static inline bool settings_have_rivals(const Settings *settings) {
    return settings->mode->most_racers > settings->mode->fewest_racers;
}

/* The steps of a server's bots take memory. This allows a full room in every preset. */
static inline uint32_t server_bots_limit(uint32_t width, uint32_t height) {
    return 8 * ROOM_MAX_SIDE * ROOM_MAX_SIDE / max_u32(width * height, 1);
}

static inline uint32_t settings_first_to(const Settings *settings) {
    return settings_have_rivals(settings) ? settings->first_to : 0;
}

/* Returns 0 unless the maze is one of LEVEL_PRESETS. */
static inline uint32_t settings_level(const Settings *settings) {
    return preset_level(settings->maze.preset ? settings->maze.preset->name : NULL);
}

/* Goes on after a win. Returns false if there is no next level: the last leads back to the first.
 */
bool settings_next_level(Settings *settings);

/* Whether each game is on a fresh secret maze of a preset's one par. */
static inline bool settings_draw_equal_mazes(const Settings *settings) {
    return settings->maze.preset && settings->maze.spec.seed[0] == '\0';
}

/* The text is empty unless this is the daily maze, with rules that pick an unusual leaderboard. */
const char *settings_daily_warning(const SettingsPatch *settings);

/* False when spectators see what a racer cannot, or the navigator sees the explorer. */
bool settings_are_ranked(const Settings *settings);
