#include "game/leaderboard.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

static const char *const KIND_KEYS[BOARD_KINDS] = {"preset", "day", "id", "average"};

static Leaderboard board_about(const Settings *settings, BoardKind kind, const char *subject) {
    Leaderboard board = {settings->mode, kind, .step_ms = settings->step_ms, .fog = settings->fog,
                         .lag_allowance_ms = settings->lag_allowance_ms};
    text_copy(board.subject, sizeof board.subject, subject);
    return board;
}

Leaderboard leaderboard_of_game(const Settings *settings, const MazeSpec *spec, Date now) {
    if (settings->daily)
        return board_about(settings, BOARD_DAILY, date_day(now).text);
    if (settings_draw_equal_mazes(settings))
        return board_about(settings, BOARD_FIRST_SIGHT, settings->maze.preset->name);
    return board_about(settings, BOARD_SET_SEED, maze_id_of(spec).text);
}

Leaderboard leaderboard_for_maze(Leaderboard board, const char *maze_id) {
    board.kind = BOARD_SET_SEED;
    text_copy(board.subject, sizeof board.subject, maze_id);
    return board;
}

bool leaderboard_has_usual_rules(const Leaderboard *board) {
    return board->step_ms == DEFAULT_STEP_MS && !board->fog &&
           board->lag_allowance_ms == DEFAULT_LAG_ALLOWANCE_MS;
}

static bool read_day(const char *text, Date now, Date *day, Problem *problem) {
    const char *rest = text;
    bool yesterday = strcasecmp(text, "yesterday") == 0;
    *day = yesterday ? now - SECONDS_IN_A_DAY : now;
    return yesterday || strcasecmp(text, "today") == 0 || (date_read_day(&rest, day) && !*rest) ||
           problem_set(problem, "'%.40s' is not a day: give today, yesterday or YYYY-MM-DD", text);
}

bool leaderboard_choose(Leaderboard *board, const BoardOptions *options, Date now,
                        Problem *problem) {
    if ((options->preset != NULL) + (options->id != NULL) + (options->day != NULL) != 1)
        return problem_set(problem, "a board is of one maze ID, one preset, or one day's maze");
    SettingsPatch patch = {
        .mode = options->mode ? options->mode : MODES[MODE_SOLO].name,
        .maze = {.id = options->id, .preset = options->preset},
        .step_ms = options->step_ms,
        .fog = options->fog,
        .lag_allowance_ms = options->lag_allowance_ms,
        .daily = some(options->day != NULL),
        .average = options->average,
    };
    Settings settings;
    Date day = now;
    if (!settings_create(&settings, &patch, problem) ||
        (options->day && !read_day(options->day, now, &day, problem)))
        return false;
    *board = leaderboard_of_game(&settings, &settings.maze.spec, day);
    board->kind = settings.average ? BOARD_AVERAGE : board->kind;
    board->bots = options->bots;
    return true;
}

BoardOptions leaderboard_describe(const Leaderboard *board) {
    bool is_average = board->kind == BOARD_AVERAGE;
    return (BoardOptions){
        .mode = board->mode->name,
        .preset = board->kind == BOARD_FIRST_SIGHT || is_average ? board->subject : NULL,
        .id = board->kind == BOARD_SET_SEED ? board->subject : NULL,
        .day = board->kind == BOARD_DAILY ? board->subject : NULL,
        .step_ms = some(board->step_ms),
        .fog = some(board->fog),
        .lag_allowance_ms = some(board->lag_allowance_ms),
        .bots = board->bots,
        .average = {is_average, is_average},
    };
}

BoardText leaderboard_key(const Leaderboard *board) {
    BoardText key;
    snprintf(key.text, sizeof key.text, "%s %s %s %u %u %u %s", board->mode->name,
             KIND_KEYS[board->kind], board->subject, board->step_ms, board->fog,
             board->lag_allowance_ms, board->bots ? "bots" : "people");
    return key;
}

bool leaderboard_from_key(Leaderboard *board, const char *key) {
    enum { MODE, KIND, SUBJECT, STEP_MS, FOG, ALLOWANCE, WHO, WORDS };
    BoardText copy;
    text_copy(copy.text, sizeof copy.text, key);
    char *words[WORDS], *rest = NULL;
    for (size_t i = 0; i < WORDS; i++)
        if (!(words[i] = strtok_r(i ? NULL : copy.text, " ", &rest)))
            return false;

    Problem unused;
    int kind = TEXT_CHOOSE("kind", words[KIND], KIND_KEYS, &unused);
    *board = (Leaderboard){mode_named(words[MODE], &unused), (BoardKind)kind,
                           .bots = strcmp(words[WHO], "bots") == 0};
    text_copy(board->subject, sizeof board->subject, words[SUBJECT]);
    return board->mode && kind >= 0 && text_to_number(words[STEP_MS], &board->step_ms) &&
           text_to_number(words[FOG], &board->fog) &&
           text_to_number(words[ALLOWANCE], &board->lag_allowance_ms);
}

BoardText board_title(const BoardOptions *board) {
    BoardText title;
    const char *who = board->bots ? " (bots)" : "";
    if (board->preset)
        snprintf(title.text, sizeof title.text, "%s: %s%s",
                 board->average.value ? "Average of five" : "First sight", board->preset, who);
    else if (board->day)
        snprintf(title.text, sizeof title.text, "Daily maze: %s%s", board->day, who);
    else
        snprintf(title.text, sizeof title.text, "Set seed: %s%s", board->id ? board->id : "?", who);
    return title;
}

BoardText board_rules(const BoardOptions *board) {
    BoardText rules;
    char fog[16] = "no fog";
    if (board->fog.value)
        snprintf(fog, sizeof fog, "fog %u", board->fog.value);
    snprintf(rules.text, sizeof rules.text, "%s, pace %u ms, %s, allowance %u ms",
             board->mode ? board->mode : MODES[MODE_SOLO].name, board->step_ms.value, fog,
             board->lag_allowance_ms.value);
    return rules;
}
