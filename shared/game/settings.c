#include "game/settings.h"

#include <string.h>

#include "base/text.h"
#include "game/coop.h"
#include "game/ruins/ruins.h"

enum {
    DEFAULT_COUNTDOWN_S = 3,
    SHORTEST_AUTOMATIC_LIMIT_MIN = 5,
    AUTOMATIC_LIMIT_STEPS_PER_CELL = 4,
};

static const SizeLimits ROOM_SIZES = {"for a room", ROOM_MIN_SIDE, ROOM_MAX_SIDE};

bool settings_create(Settings *settings, const SettingsPatch *patch, Problem *problem) {
    *settings = (Settings){
        .mode = &MODES[patch->daily.value || patch->average.value ? MODE_SOLO : MODE_RACE],
        .maze = maze_recipe_default(&patch->maze),
        .step_ms = DEFAULT_STEP_MS,
        .countdown_s = DEFAULT_COUNTDOWN_S,
        .lag_allowance_ms = DEFAULT_LAG_ALLOWANCE_MS,
    };
    return settings_apply(settings, patch, problem);
}

static bool apply_numbers(Settings *settings, const SettingsPatch *patch, Problem *problem) {
    const struct {
        const char *name;
        uint32_t *setting;
        Optional wanted;
        uint32_t low, high;
    } numbers[] = {
        {"players", &settings->players, patch->players, 0, MAX_RACERS},
        {"step_ms", &settings->step_ms, patch->step_ms, MIN_STEP_MS, MAX_STEP_MS},
        {"countdown_s", &settings->countdown_s, patch->countdown_s, 0, MAX_COUNTDOWN_S},
        {"fog", &settings->fog, patch->fog, 0, MAX_FOG},
        {"lag_allowance_ms", &settings->lag_allowance_ms, patch->lag_allowance_ms, 0,
         MAX_LAG_ALLOWANCE_MS},
        {"time_limit_s", &settings->time_limit_s, patch->time_limit_s, 0, MAX_TIME_LIMIT_S},
        {"first_to", &settings->first_to, patch->first_to, 0, MAX_FIRST_TO},
        {"finish_window_s", &settings->finish_window_s, patch->finish_window_s, 0,
         MAX_FINISH_WINDOW_S},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uint32_t value = value_or(numbers[i].wanted, *numbers[i].setting);
        if (!check_range(numbers[i].name, value, numbers[i].low, numbers[i].high, problem))
            return false;
        *numbers[i].setting = value;
    }
    return true;
}

bool password_check(const char *password, Problem *problem) {
    size_t length = strlen(password);
    if (length > PASSWORD_MAX_BYTES || !text_is_plain(password, length))
        return problem_set(problem, "a password is plain text of at most %d bytes",
                           PASSWORD_MAX_BYTES);
    return true;
}

static bool check_mode(Settings *settings, const SettingsPatch *patch, Problem *problem) {
    const Mode *mode = settings->mode;
    CoopRole role;
    if (mode->fewest_racers == mode->most_racers) {
        if (patch->players.value > mode->most_racers)
            return problem_set(problem, "%s", mode->size_in_words);
        settings->players = mode->most_racers;
    }
    if (!mode->has_roles) {
        settings->show_explorer = false;
        if (patch->role || patch->show_explorer.value)
            return problem_set(problem, "roles, and showing the explorer, are for the mode coop");
        return true;
    }
    if (settings->fog)
        return problem_set(problem, "co-op has no fog: the explorer sees one room as it is");
    return !patch->role || role_named(patch->role, &role, problem);
}

/* A room that enters the ruins starts at the first level, and one that leaves them gets `normal`.
 */
static bool apply_maze(Settings *settings, const Mode *before, MazeOptions options,
                       Problem *problem) {
    MazeRecipe *maze = &settings->maze;
    bool has_levels = settings->mode->has_levels;
    if (has_levels != before->has_levels && !maze_options_name_a_kind(&options))
        options.preset = has_levels ? LEVEL_PRESETS[0].name : "normal";
    if (!maze_recipe_apply(maze, &options, &ROOM_SIZES, problem))
        return false;
    if (has_levels)
        return ruins_check_size(maze->spec.width, maze->spec.height, problem);
    return !settings_level(settings) ||
           problem_set(problem, "%s is a level of the quest ruins", maze->preset->name);
}

bool settings_next_level(Settings *settings) {
    Problem unused;
    uint32_t level = settings_level(settings);
    if (level > 0)
        maze_recipe_apply(&settings->maze,
                          &(MazeOptions){.preset = LEVEL_PRESETS[level % LEVEL_COUNT].name},
                          &ROOM_SIZES, &unused);
    return level > 0 && level < LEVEL_COUNT;
}

/* Choosing another maze or another mode turns the daily maze off. */
static bool apply_daily(Settings *settings, const SettingsPatch *patch, Problem *problem) {
    bool names_a_maze = maze_options_name_a_maze(&patch->maze);
    bool is_trial = settings->mode->is_trial;
    settings->daily = value_or(patch->daily, settings->daily && is_trial && !names_a_maze);
    if (!settings->daily)
        return true;
    if (!is_trial)
        return problem_set(problem, "the daily maze is a time trial: its mode is solo");
    if (names_a_maze)
        return problem_set(problem,
                           "the server chooses the daily maze: leave out the maze options");
    settings->maze = maze_recipe_default(&(MazeOptions){0});
    return true;
}

/* Choosing a seed, a shape or another mode turns the average off. */
static bool apply_average(Settings *settings, const SettingsPatch *patch, Problem *problem) {
    bool is_trial = settings->mode->is_trial;
    bool is_fresh = settings_draw_equal_mazes(settings) && !settings->daily;
    settings->average = value_or(patch->average, settings->average && is_trial && is_fresh);
    if (settings->average && !is_trial)
        return problem_set(problem, "an average is of five time trials: its mode is solo");
    return !settings->average || is_fresh ||
           problem_set(problem, "an average is of five fresh mazes: choose only a preset, with no "
                                "seed, maze ID, shape or daily maze");
}

/* An automatic window is about the time that it takes to walk every cell once. */
static bool apply_window(Settings *settings, const SettingsPatch *patch, Problem *problem) {
    enum { SHORTEST_S = 20, LONGEST_S = 300, ROUNDED_TO_S = 5 };
    if (!settings_have_rivals(settings) && (patch->first_to.value || patch->finish_window_s.value))
        return problem_set(problem, "matches and the finish window are for the mode race");
    settings->auto_window =
        value_or(patch->auto_window, settings->auto_window && !patch->finish_window_s.set);
    uint32_t walk_s =
        settings->maze.spec.width * settings->maze.spec.height * settings->step_ms / 1000;
    if (settings->auto_window)
        settings->finish_window_s = (uint32_t)clamp_int(
            (int)(walk_s / ROUNDED_TO_S + 1) * ROUNDED_TO_S, SHORTEST_S, LONGEST_S);
    return true;
}

bool settings_apply(Settings *settings, const SettingsPatch *patch, Problem *problem) {
    Settings changed = *settings;
    if (patch->mode) {
        changed.mode = mode_named(patch->mode, problem);
        if (!changed.mode)
            return false;
        if (changed.mode != settings->mode)
            changed.players = changed.fog = 0; /* They do not carry over to another mode. */
    }
    if (patch->password) {
        if (!password_check(patch->password, problem))
            return false;
        text_copy(changed.password, sizeof changed.password, patch->password);
    }
    changed.open_fog = value_or(patch->open_fog, changed.open_fog);
    changed.show_explorer = value_or(patch->show_explorer, changed.show_explorer);
    changed.is_private = value_or(patch->is_private, changed.is_private);
    if (!apply_numbers(&changed, patch, problem) ||
        !apply_maze(&changed, settings->mode, patch->maze, problem))
        return false;
    if (!check_mode(&changed, patch, problem) || !apply_daily(&changed, patch, problem) ||
        !apply_average(&changed, patch, problem) || !apply_window(&changed, patch, problem))
        return false;
    *settings = changed;
    return true;
}

SettingsPatch settings_describe(const Settings *settings) {
    bool has_window = settings_have_rivals(settings) && settings->finish_window_s;
    return (SettingsPatch){
        .mode = settings->mode->name,
        .maze = maze_recipe_describe(&settings->maze),
        .players = some(settings->players),
        .step_ms = some(settings->step_ms),
        .countdown_s = some(settings->countdown_s),
        .fog = some(settings->fog),
        .lag_allowance_ms = some(settings->lag_allowance_ms),
        .time_limit_s = some(settings->time_limit_s),
        .open_fog = some(settings->open_fog),
        .show_explorer = {settings->mode->has_roles, settings->show_explorer},
        .is_private = some(settings->is_private),
        .daily = {settings->mode->is_trial, settings->daily},
        .first_to = {settings_first_to(settings), settings_first_to(settings)},
        .finish_window_s = {has_window, has_window ? settings->finish_window_s : 0},
        .auto_window = {has_window && settings->auto_window, has_window && settings->auto_window},
        .average = {settings->average, settings->average},
    };
}

bool settings_describe_mode(const SettingsPatch *described, ModeId mode) {
    return described->mode && strcmp(described->mode, MODES[mode].name) == 0;
}

/* The limit comes from the size, since fog keeps par secret. Following one wall to the exit takes
 * at most two steps a cell. */
static uint32_t automatic_limit_s(const Settings *settings) {
    const MazeSpec *spec = &settings->maze.spec;
    uint32_t steps = spec->width * spec->height * AUTOMATIC_LIMIT_STEPS_PER_CELL;
    uint32_t minutes = steps * settings->step_ms / 60000 + 1;
    return min_u32(max_u32(minutes, SHORTEST_AUTOMATIC_LIMIT_MIN) * 60 *
                       settings->mode->time_limit_factor,
                   MAX_TIME_LIMIT_S);
}

Rules settings_rules(const Settings *settings) {
    uint32_t limit_s =
        settings->time_limit_s ? settings->time_limit_s : automatic_limit_s(settings);
    return (Rules){settings->step_ms, settings->fog, settings->lag_allowance_ms, limit_s * 1000};
}

const char *settings_daily_warning(const SettingsPatch *settings) {
    bool is_usual =
        value_or(settings->step_ms, DEFAULT_STEP_MS) == DEFAULT_STEP_MS && !settings->fog.value &&
        value_or(settings->lag_allowance_ms, DEFAULT_LAG_ALLOWANCE_MS) == DEFAULT_LAG_ALLOWANCE_MS;
    if (!settings->daily.value || is_usual)
        return "";
    return "This spends today's one attempt on a board of its own. To be ranked with everyone, "
           "quit and leave out --step-ms, --fog and --lag-allowance.";
}

bool settings_are_ranked(const Settings *settings) {
    bool has_secrets = settings->fog || settings->mode->has_roles;
    return !(has_secrets && settings->open_fog) && !settings->show_explorer;
}
