#include "event_file/keys.h"

#include <stdlib.h>
#include <string.h>

#include "base/duration.h"
#include "base/text.h"

enum { EVENT_FILE_VERSION = 1 };

static void *member(const EventKey *key, EventFile *file) {
    return (char *)file + key->offset;
}

static bool read_text(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    *(const char **)member(key, file) = pool_text(&file->pool, value);
    return (*value && strlen(value) <= key->high && text_is_plain(value, strlen(value))) ||
           problem_set(problem, "give plain text of 1 to %u bytes", key->high);
}

static bool read_title(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    if (!read_text(key, value, file, problem))
        return false;
    char *composed = text_composed(value);
    bool good = read_text(key, composed, file, problem);
    free(composed);
    return good;
}

static bool read_flag(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    return text_to_flag(value, member(key, file), problem);
}

static bool read_choice(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    bool flag = false, good = text_to_flag(value, &flag, problem);
    *(Optional *)member(key, file) = some(flag);
    return good;
}

/* A no is left out of the plan. */
static bool read_maybe_flag(const EventKey *key, const char *value, EventFile *file,
                            Problem *problem) {
    bool flag = false, good = text_to_flag(value, &flag, problem);
    *(Optional *)member(key, file) = only_if(flag);
    return good;
}

static bool in_range(const EventKey *key, const char *value, uint32_t *number, Problem *problem) {
    return (text_to_number(value, number) && *number >= key->low && *number <= key->high) ||
           problem_set(problem, "give a whole number from %u to %u, not '%.40s'", key->low,
                       key->high, value);
}

static bool read_number(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    return in_range(key, value, member(key, file), problem);
}

/* The value is in milliseconds, and people often write the "ms" too. */
static bool read_rule(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    Optional *rule = member(key, file);
    char *number = pool_copy(&file->pool, value, strlen(value) + 1);
    char *unit = key->high != MAX_FOG ? strcasestr(number, "ms") : NULL;
    if (unit && unit[2] == '\0')
        *unit = '\0';
    rule->set = true;
    return in_range(key, text_trim(number), &rule->value, problem);
}

static bool span_in_range(const EventKey *key, const char *value, uint32_t *seconds,
                          Problem *problem) {
    return ((span_parse(value, seconds) || strcmp(value, "0") == 0) && *seconds >= key->low &&
            *seconds <= key->high) ||
           problem_set(problem,
                       "give a span with its unit, like 90s, 10m or 1h30m, from %s to %s, "
                       "not '%.40s'",
                       span_text(key->low).text, span_text(key->high).text, value);
}

static bool read_span(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    return span_in_range(key, value, member(key, file), problem);
}

/* "1d" keeps the time of day when the clocks change, and "24h" does not. */
static bool read_every(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    bool good = read_span(key, value, file, problem);
    file->every_is_in_days = file->every_s % SECONDS_IN_A_DAY == 0 &&
                             strchr("dDwW", value[strspn(value, " +.,0123456789")]);
    return good;
}

/* As on the command line, a bare number means seconds. */
static bool read_seconds(const EventKey *key, const char *value, EventFile *file,
                         Problem *problem) {
    Optional *seconds = member(key, file);
    seconds->set = true;
    return text_to_number(value, &seconds->value)
               ? in_range(key, value, &seconds->value, problem)
               : span_in_range(key, value, &seconds->value, problem);
}

static bool read_delay(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    bool allowed;
    if (text_to_flag(value, &allowed, problem) && !allowed && strcmp(value, "0") != 0)
        return true;
    return read_seconds(key, value, file, problem) ||
           problem_set(problem,
                       "give no, or the delay with which they see the race, like 30s, up to 5m");
}

static bool read_format(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    int format = TEXT_CHOOSE(key->name, value, EVENT_FORMAT_NAMES, problem);
    file->plan.format = format < 0 ? 0 : (uint32_t)format;
    return format >= 0;
}

static bool read_version(const EventKey *key, const char *value, EventFile *file,
                         Problem *problem) {
    (void)file;
    uint32_t version;
    return in_range(key, value, &version, problem) ||
           problem_set(problem, "this mazerace reads event files of version %d",
                       EVENT_FILE_VERSION);
}

static void remark_on_day(const EventKey *key, const When *when, EventFile *file) {
    if (when->kind == WHEN_DAY)
        remarks_add(&file->remarks, REMARK_WARNING, "%s has a date but no time, so it means %s",
                    key->name, date_minute(when->written).text);
}

/* An event that closes on a day is open for all of that day. */
static bool read_time(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    When *when = member(key, file);
    if (!when_parse(value, file->now, when, problem) ||
        (when == &file->closes && when->kind == WHEN_DAY && !when_add_days(when, 1, problem)))
        return false;
    remark_on_day(key, when, file);
    return true;
}

static bool read_starts(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    uint32_t *count = &file->plan.heats_count;
    while (*(value += strspn(value, " \t,;")) || *count == 0) {
        if (*count == MAX_STAGES)
            return problem_set(problem, "there can be at most %d heats", MAX_STAGES);
        if (!when_parse_listed(&value, file->now, file->heats, *count, problem))
            return false;
        remark_on_day(key, &file->heats[(*count)++], file);
    }
    return true;
}

static bool read_points(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    uint32_t *count = &file->plan.points_count;
    bool good = *value != '\0';
    for (*count = 0; good && *value; ++*count) {
        uint32_t most = *count ? file->points[*count - 1] : key->high;
        good = *count < MAX_RACERS && text_read_number(&value, &file->points[*count]) &&
               file->points[*count] <= most;
        value += strspn(value, " ,;");
    }
    return good || problem_set(problem,
                               "give the points by place, the most first, like 10, 8, 6: up to %d "
                               "places, and %u points",
                               MAX_RACERS, key->high);
}

static bool read_qualifier(const EventKey *key, const char *value, EventFile *file,
                           Problem *problem) {
    (void)key;
    Token id;
    bool is_id = token_parse(value, &id);
    file->plan.qualifier = is_id ? pool_text(&file->pool, id.text) : NULL;
    return is_id ||
           problem_set(problem, "give the whole ID of a time attack: 26 letters and digits");
}

/* Tries the word alone on a default maze, so that a wrong one is reported with its line. */
static bool read_maze_word(const EventKey *key, const char *value, EventFile *file,
                           Problem *problem) {
    MazeOptions alone = {0};
    MazeRecipe recipe = maze_recipe_default(&alone);
    size_t offset = key->offset - offsetof(EventFile, plan.settings.maze);
    memcpy((char *)&alone + offset, &value, sizeof value);
    return maze_recipe_apply(&recipe, &alone, &OFFLINE_SIZES, problem) &&
           read_text(key, value, file, problem);
}

static bool read_size(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    MazeOptions *maze = member(key, file);
    return (maze_options_read_size(maze, value, problem) &&
            min_u32(maze->width.value, maze->height.value) >= key->low &&
            max_u32(maze->width.value, maze->height.value) <= key->high) ||
           problem_set(problem, "give width and height, from 2x2 to 256x256, not '%.40s'", value);
}

static bool read_loops(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    MazeOptions *maze = member(key, file);
    return (maze_options_read_loops(maze, value, problem) && maze->loops.value <= key->high) ||
           problem_set(problem, "give a percentage from 0 to 100, not '%.40s'", value);
}

static bool read_route(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    return maze_options_read_route(member(key, file), value, problem);
}

static bool refuse_seed(const EventKey *key, const char *value, EventFile *file, Problem *problem) {
    (void)key;
    (void)value;
    (void)file;
    return problem_set(problem, "every maze derives from the secret that the server draws, so that "
                                "nobody knows one in advance. Leave this out");
}

#define PLAN(name) offsetof(EventFile, plan.name)
#define RULE(name) offsetof(EventFile, plan.settings.name)
#define OWN(name) offsetof(EventFile, name)

enum { WORD = 64 };

const EventKey EVENT_KEYS[] = {
    {"name", "event", read_title, PLAN(name), .high = EVENT_NAME_MAX_BYTES},
    {"description", "event", read_title, PLAN(description), .high = DESCRIPTION_MAX_BYTES},
    {"season", "event", read_title, PLAN(season), .high = SEASON_NAME_MAX_BYTES},
    {"format", "event", read_format},
    {"opens", "event", read_time, OWN(opens)},
    {"closes", "event", read_time, OWN(closes)},
    {"roster", "event", read_text, OWN(roster_path), .high = 255},
    {"roster-column", "event", read_text, OWN(roster_column), .high = 255},
    {"roster-encoding", "event", read_text, OWN(roster_encoding), .high = WORD},
    {"invitations", "event", read_flag, PLAN(invitations)},
    {"sign-up", "event", read_maybe_flag, PLAN(sign_up)},
    {"unlisted", "event", read_maybe_flag, PLAN(unlisted)},
    {"bots", "event", read_flag, PLAN(bots)},
    {"attempts", "event", read_number, PLAN(attempts), 1, MAX_ATTEMPTS},
    {"same-maze", "event", read_flag, PLAN(same_maze)},
    {"hide-times", "event", read_flag, PLAN(hide_times)},
    {"starts", "event", read_starts},
    {"rounds", "event", read_number, OWN(rounds), 1, MAX_STAGES},
    {"every", "event", read_every, OWN(every_s), 1, MAX_WAIT_S},
    {"check-in", "event", read_span, PLAN(check_in_s), 1, MAX_WAIT_S},
    {"points", "event", read_points, .high = MAX_POINTS},
    {"best-of", "event", read_number, PLAN(best_of), 1, MAX_BEST_OF},
    {"no-show", "event", read_span, PLAN(no_show_s), 1, MAX_WAIT_S},
    {"third-place", "event", read_maybe_flag, PLAN(third_place)},
    {"final-reset", "event", read_choice, PLAN(final_reset)},
    {"qualifier", "event", read_qualifier},
    {"qualify", "event", read_number, PLAN(qualify), 2, MAX_BRACKET},
    {"spectators", "event", read_delay, PLAN(spectator_delay_s), 0, MAX_SPECTATOR_DELAY_S},
    {"version", "event", read_version, 0, EVENT_FILE_VERSION, EVENT_FILE_VERSION},

    {"preset", "maze", read_maze_word, RULE(maze.preset), .high = WORD},
    {"algorithm", "maze", read_maze_word, RULE(maze.algorithm), .high = WORD},
    {"size", "maze", read_size, RULE(maze), ROOM_MIN_SIDE, ROOM_MAX_SIDE},
    {"loops", "maze", read_loops, RULE(maze), .high = 100},
    {"ends", "maze", read_maze_word, RULE(maze.ends), .high = WORD},
    {"route", "maze", read_route, RULE(maze)},
    {"count", "maze", read_number, PLAN(mazes), 1, MAX_STAGES},
    {"seed", "maze", refuse_seed},

    {"step-ms", "rules", read_rule, RULE(step_ms), MIN_STEP_MS, MAX_STEP_MS},
    {"fog", "rules", read_rule, RULE(fog), 0, MAX_FOG},
    {"lag-allowance", "rules", read_rule, RULE(lag_allowance_ms), 0, MAX_LAG_ALLOWANCE_MS},
    {"countdown", "rules", read_seconds, RULE(countdown_s), 0, MAX_COUNTDOWN_S},
    {"time-limit", "rules", read_seconds, RULE(time_limit_s), 0, MAX_TIME_LIMIT_S},
};
