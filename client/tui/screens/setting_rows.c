#include "client/tui/screens/setting_rows.h"

#include <stddef.h>
#include <string.h>
#include <strings.h>

#include "base/duration.h"
#include "base/text.h"
#include "game/ruins/ruins.h"

static const char *or_else(const char *text, const char *fallback) {
    return text ? text : fallback;
}

static uint32_t fair_fog(const SettingsPatch *settings) {
    return rules_fair_fog(max_u32(settings->step_ms.value, MIN_STEP_MS));
}

uint32_t settings_ruins_level(const SettingsPatch *settings) {
    const MazeOptions *maze = &settings->maze;
    return mode_row(settings)->mode->has_levels
               ? ruins_level_of(maze->width.value, maze->height.value)
               : 0;
}

Text settings_in_brief(const SettingsPatch *settings) {
    const MazeOptions *maze = &settings->maze;
    const ModeRow *row = mode_row(settings);
    if (row->mode->has_levels)
        return formatted("co-op ruins, level %u", settings_ruins_level(settings));
    return formatted("%s%ux%u %s%s", row->prefix, maze->width.value, maze->height.value,
                     or_else(row->maze_name, or_else(maze->preset, or_else(maze->algorithm, ""))),
                     settings->fog.value ? formatted(", fog %u", settings->fog.value).text : "");
}

Text settings_fog_warning(const SettingsPatch *settings) {
    if (settings->fog.value == 0 || settings->fog.value >= fair_fog(settings))
        return (Text){""};
    return formatted(
        "Fog %u is narrow: a racer at %d ms ping may have to wait. %u or more is fair.",
        settings->fog.value, FAIR_PING_MS, fair_fog(settings));
}

/* Returns the next of the ascending `values` up (1) or down (-1), or `current` at the end. */
static Optional next_value(const uint32_t *values, Optional current, int delta) {
    Optional next = current;
    for (; *values != UINT32_MAX; values++) {
        if (delta > 0 && *values > current.value)
            return some(*values);
        if (delta < 0 && *values < current.value)
            next = some(*values);
    }
    return next;
}
#define NUMBER(member) .number = offsetof(SettingsPatch, member)
#define VALUES(...)             \
    (const uint32_t[]) {        \
        __VA_ARGS__, UINT32_MAX \
    }

/* Returns the row after or before `current` in a table as for text_choose, wrapping at the ends. */
static size_t next_row(const void *rows, size_t count, size_t size, const char *current,
                       int delta) {
    int index = text_find(or_else(current, ""), rows, count, size);
    return index < 0 ? 0 : (size_t)(index + (int)count + delta) % count;
}

static Text show_mode(const RoomInfo *room) {
    return formatted("%s", mode_row(&room->settings)->name);
}

static Text show_preset(const RoomInfo *room) {
    return formatted("%s", or_else(room->settings.maze.preset, "custom"));
}

static void step_preset(const RoomInfo *room, int delta, SettingsPatch *patch) {
    size_t next =
        next_row(PRESETS, PRESET_COUNT, sizeof(Preset), room->settings.maze.preset, delta);
    patch->maze.preset = PRESETS[next].name;
}

static Text show_level(const RoomInfo *room) {
    uint32_t level = settings_ruins_level(&room->settings);
    return formatted("%u %s", level, RUINS_LEVELS[level - 1].title);
}

static void step_level(const RoomInfo *room, int delta, SettingsPatch *patch) {
    size_t next =
        next_row(LEVEL_PRESETS, LEVEL_COUNT, sizeof(Preset), room->settings.maze.preset, delta);
    patch->maze.preset = LEVEL_PRESETS[next].name;
}

static Text show_algorithm(const RoomInfo *room) {
    return formatted("%s", or_else(room->settings.maze.algorithm, "?"));
}

static void step_algorithm(const RoomInfo *room, int delta, SettingsPatch *patch) {
    const char *current = room->settings.maze.algorithm;
    patch->maze.algorithm =
        GENERATORS[next_row(GENERATORS, GENERATOR_COUNT, sizeof(Generator), current, delta)].name;
}

static Text show_size(const RoomInfo *room) {
    return formatted("%ux%u", room->settings.maze.width.value, room->settings.maze.height.value);
}

static void step_size(const RoomInfo *room, int delta, SettingsPatch *patch) {
    Optional width =
        next_value(VALUES(6, 10, 14, 20, 30, 50, 80, 128, 256), room->settings.maze.width, delta);
    patch->maze.width = width;
    patch->maze.height = some(width.value <= 30 ? max_u32(width.value * 4 / 5, 2) : width.value);
}

static bool read_size(const char *text, SettingsPatch *patch, Problem *problem) {
    return maze_options_read_size(&patch->maze, text, problem);
}

static Text show_route(const RoomInfo *room) {
    const MazeOptions *maze = &room->settings.maze;
    if (maze->route_max.value == 0)
        return formatted("any length");
    if (maze->route_min.value == maze->route_max.value)
        return formatted("%u steps", maze->route_max.value);
    return formatted("%u-%u steps", maze->route_min.value, maze->route_max.value);
}

static bool read_route(const char *text, SettingsPatch *patch, Problem *problem) {
    patch->maze.route_max = some(0);
    return *text == '\0' || maze_options_read_route(&patch->maze, text, problem);
}

static Text show_loops(const RoomInfo *room) {
    uint32_t loops = room->settings.maze.loops.value;
    return loops ? formatted("%u%% of dead ends", loops) : formatted("none");
}

static bool read_loops(const char *text, SettingsPatch *patch, Problem *problem) {
    return maze_options_read_loops(&patch->maze, text, problem);
}

static Text show_ends(const RoomInfo *room) {
    return formatted("%s", or_else(room->settings.maze.ends, "?"));
}

static void step_ends(const RoomInfo *room, int delta, SettingsPatch *patch) {
    patch->maze.ends = ENDS_NAMES[next_row(ENDS_NAMES, ENDS_COUNT, sizeof(char *),
                                           room->settings.maze.ends, delta)];
}

static Text show_seed(const RoomInfo *room) {
    return formatted("%s", room->seed_chosen ? "chosen by the host" : "secret");
}

/* What starts like a maze ID is read as one, so a mistyped ID is not silently another maze. */
static bool read_seed(const char *text, SettingsPatch *patch, Problem *problem) {
    (void)problem;
    if (*text == '\0')
        patch->maze.forget_seed = true;
    else if (strncmp(text + strspn(text, " "), "m1-", 3) == 0)
        patch->maze.id = text;
    else
        patch->maze.seed = text;
    return true;
}

static Text show_pace(const RoomInfo *room) {
    return formatted("%u ms a step", room->settings.step_ms.value);
}

static Text show_fog(const RoomInfo *room) {
    uint32_t fog = room->settings.fog.value;
    return fog ? formatted("see %u step%s", fog, fog == 1 ? "" : "s")
               : formatted("off (%u is fair)", fair_fog(&room->settings));
}

/* From off, the first offer is the narrowest fog that is fair. */
static void step_fog(const RoomInfo *room, int delta, SettingsPatch *patch) {
    int fog = (int)room->settings.fog.value;
    patch->fog = some(fog == 0 && delta > 0 ? fair_fog(&room->settings)
                                            : (uint32_t)clamp_int(fog + delta, 0, MAX_FOG));
}

static Text show_open_fog(const RoomInfo *room) {
    return formatted(
        "%s", mode_row(&room->settings)->screens->spectators[room->settings.open_fog.value != 0]);
}

static Text show_allowance(const RoomInfo *room) {
    return formatted("%u ms", room->settings.lag_allowance_ms.value);
}

static Text show_limit(const RoomInfo *room) {
    uint32_t seconds = min_u32(room->settings.time_limit_s.value, MAX_TIME_LIMIT_S);
    return formatted("%s", seconds ? duration_seconds(seconds * 1000).text : "to suit the size");
}

static Text show_match(const RoomInfo *room) {
    uint32_t wins = room->settings.first_to.value;
    return wins ? formatted("first to %u", wins) : formatted("off");
}

static Text show_window(const RoomInfo *room) {
    uint32_t seconds = room->settings.finish_window_s.value;
    return seconds ? formatted(room->settings.auto_window.value ? "auto (%u s)" : "%u s", seconds)
                   : formatted("off");
}

/* The order is off, auto, and then the numbers of seconds. */
static void step_window(const RoomInfo *room, int delta, SettingsPatch *patch) {
    Optional seconds = some(room->settings.finish_window_s.value);
    Optional next = next_value(VALUES(0, 5, 10, 20, 30, 60, 120, 300), seconds, delta);
    if (room->settings.auto_window.value)
        patch->finish_window_s = some(delta > 0 ? 5 : 0);
    else if ((seconds.value == 0) != (next.value == 0))
        patch->auto_window = some(true);
    else
        patch->finish_window_s = next;
}

static bool read_window(const char *text, SettingsPatch *patch, Problem *problem) {
    uint32_t seconds = 0;
    if (strcasecmp(text, "auto") == 0)
        patch->auto_window = some(true);
    else if (strcasecmp(text, "off") == 0 || text_to_number(text, &seconds))
        patch->finish_window_s = some(seconds);
    else
        return problem_set(problem, "'%s' is not a number of seconds, auto or off", text);
    return true;
}

static Text show_countdown(const RoomInfo *room) {
    return formatted("%u s", room->settings.countdown_s.value);
}

static Text show_players(const RoomInfo *room) {
    uint32_t players = room->settings.players.value;
    return players ? formatted("%u %s ready", players, players == 1 ? "is" : "are")
                   : formatted("all are ready");
}

static void step_players(const RoomInfo *room, int delta, SettingsPatch *patch) {
    patch->players =
        some((uint32_t)clamp_int((int)room->settings.players.value + delta, 0, MAX_RACERS));
}

static Text show_listed(const RoomInfo *room) {
    return formatted("%s", room->settings.is_private.value ? "no: by code only" : "yes");
}

static Text show_password(const RoomInfo *room) {
    return formatted("%s", room->locked ? "set" : "none");
}

static bool read_password(const char *text, SettingsPatch *patch, Problem *problem) {
    patch->password = text;
    return password_check(text, problem);
}

const SettingRow SETTING_ROWS[] = {
    {"Mode", NULL, show_mode, mode_step},
    {"Preset", "A size, an algorithm and a narrow band of route lengths, so races are alike.",
     show_preset, step_preset, .group = SETTINGS_CUSTOM | SETTINGS_PRESET},
    {"Level", "Each level brings in one idea. A win leads to the next.", show_level, step_level,
     .group = SETTINGS_LEVEL},
    {"Algorithm", "How the maze is carved. Mixed has no one pattern to learn.", show_algorithm,
     step_algorithm, .group = SETTINGS_SHAPE},
    {"Size", "From 2x2 to 256x256. A maze larger than the window scrolls.", show_size, step_size,
     read_size, "Size (WxH):", SETTINGS_SHAPE},
    {"Loops", "Opens some dead ends, so that there are several routes.", show_loops, NULL,
     read_loops, "Percent of dead ends to open:", SETTINGS_SHAPE, NUMBER(maze.loops),
     VALUES(0, 10, 25, 50, 75, 100)},
    {"Ends", "Where the start and the exit are.", show_ends, step_ends, .group = SETTINGS_SHAPE},
    {"Route", "Searches for a maze whose shortest route has this many steps.", show_route, NULL,
     read_route, "Route (MIN-MAX, or nothing for any):", SETTINGS_SHAPE},
    {"Seed", "A seed or a maze ID, for one race or for every time trial. Everyone is told.",
     show_seed, NULL, read_seed, "Seed or maze ID (nothing for a secret one):", SETTINGS_SEED},
    {"Pace", "Nobody can move faster than this.", show_pace, .question = "Milliseconds a step:",
     SETTINGS_BOARD, NUMBER(step_ms), VALUES(10, 20, 40, 60, 80, 100, 150, 250, 500, 1000)},
    {"Fog", "Racers see only this far. At the fair width, 200 ms of ping never makes one wait.",
     show_fog, step_fog, .question = "Steps seen (0 for no fog):", SETTINGS_BOARD, NUMBER(fog)},
    {"Match", "Races follow one another until someone has won this many.", show_match,
     .question = "First to (0 for no match):", .group = SETTINGS_MATCH, NUMBER(first_to),
     VALUES(0, 1, 2, 3, 4, 5, 7, 10)},
    {"Finish window", "A race ends this long after its first finish. Auto suits the maze.",
     show_window, step_window, read_window, "Seconds, auto or off:", SETTINGS_MATCH},
    {"Spectators", "A racer could watch from a second terminal, so seeing through fog is unranked.",
     show_open_fog, .group = SETTINGS_BOARD, NUMBER(open_fog)},
    {"Lag allowance", "How late a finish may reach the server and cost nothing.", show_allowance,
     .question = "Milliseconds:", SETTINGS_BOARD, NUMBER(lag_allowance_ms),
     VALUES(0, 100, 200, 400, 600, 1000, 2000)},
    {"Time limit", "Those still running then get no place.", show_limit,
     .question = "Seconds (0 to suit the size):", NUMBER(time_limit_s),
     VALUES(0, 30, 60, 120, 300, 600, 1800, 3600)},
    {"Countdown", "From the start being called to go.", show_countdown, NUMBER(countdown_s),
     VALUES(0, 1, 3, 5, 10, 30, 60)},
    {"Start when", "The host can also start at any time.", show_players, step_players,
     .group = SETTINGS_RIVALS},
    {"Listed", "Whether the room shows in the server's lobby.", show_listed,
     .group = SETTINGS_CUSTOM, NUMBER(is_private)},
    {"Password", "Racers and spectators both need it.", show_password, NULL, read_password,
     "Password (nothing for none):", SETTINGS_CUSTOM},
};
const uint32_t SETTING_ROW_COUNT = COUNT_OF(SETTING_ROWS);

static Optional *number_in(SettingsPatch *settings, const SettingRow *row) {
    return (Optional *)((char *)settings + row->number);
}

void setting_step(const SettingRow *row, const RoomInfo *room, int delta, SettingsPatch *patch) {
    SettingsPatch present = room->settings;
    if (row->step)
        row->step(room, delta, patch);
    else if (row->values)
        *number_in(patch, row) = next_value(row->values, *number_in(&present, row), delta);
    else
        *number_in(patch, row) = some(!number_in(&present, row)->value);
}

bool setting_read(const SettingRow *row, const char *text, SettingsPatch *patch, Problem *problem) {
    if (row->read)
        return row->read(text, patch, problem);
    Optional *number = number_in(patch, row);
    number->set = text_to_number(text, &number->value);
    return number->set || problem_set(problem, "'%s' is not a whole number", text);
}
