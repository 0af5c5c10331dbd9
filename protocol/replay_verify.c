#include <string.h>

#include "base/deflate.h"
#include "base/duration.h"
#include "protocol/errors.h"
#include "protocol/replay.h"

static bool check_settings(const Replay *replay, Settings *settings, Problem *problem) {
    SettingsPatch patch = {
        .mode = replay->mode,
        .maze = {.id = replay->maze},
        .step_ms = some(replay->rules.step_ms),
        .fog = some(replay->rules.fog),
    };
    if (!settings_create(settings, &patch, problem))
        return false;
    const Mode *mode = settings->mode;
    if (replay->players_count < mode->fewest_racers || replay->players_count > mode->most_racers)
        return problem_set(problem, "the mode %s is not played by %u", mode->name,
                           replay->players_count);
    return true;
}

bool replay_begin_game(const Replay *replay, Game *game, Problem *problem) {
    Settings settings;
    if (!check_settings(replay, &settings, problem))
        return false;
    Maze maze;
    Quest quest = {0};
    uint8_t hash[DIGEST_BYTES];
    maze_build(&settings.maze.spec, &maze, NULL);
    bool good = !settings.mode->make_quest ||
                settings.mode->make_quest(&quest, &maze, settings.maze.spec.seed, problem);
    replay_hash_maze(&maze, hash);
    if (replay->maze_hash_count != sizeof hash || memcmp(hash, replay->maze_hash, sizeof hash) != 0)
        good = problem_set(problem, "the maze's hash is not that of the maze %s", replay->maze);
    if (good)
        game_init(game, settings.mode, &replay->rules, &maze, &quest, replay->players_count);
    maze_free(&maze);
    quest_free(&quest);
    return good;
}

static bool judge(const Replay *replay, Game *game, const Input *input, Problem *problem) {
    if (game_is_over(game))
        return problem_set(problem, "an input comes after the end of the game");
    const char *name = replay->players[input->racer].name;
    uint32_t number = game->racers[input->racer].steps + 1;
    DurationText when = duration_exact(input_moment(input));
    if (input->kind == INPUT_TIME_UP && input->elapsed_ms < game->rules.time_limit_ms)
        return problem_set(problem, "time is called at %s, before the limit of %s", when.text,
                           duration_exact(game->rules.time_limit_ms).text);
    if ((input->kind == INPUT_PAUSE || input->kind == INPUT_RESUME) && !game->mode->pauses)
        return problem_set(problem, "there is a pause at %s, and the mode %s has none", when.text,
                           game->mode->name);
    Verdict verdict = game_apply(game, input);
    if (verdict == STEP_ACCEPTED)
        return true;
    if (input->kind != INPUT_STEP)
        return problem_set(problem, "an input of %s at %s is not legal: %s", name, when.text,
                           VERDICT_REFUSALS[verdict].message);
    return problem_set(problem, "step %u of %s, %s at %s, is not legal: %s", number, name,
                       direction_name((Direction)input->step.direction), when.text,
                       VERDICT_REFUSALS[verdict].message);
}

static bool play(const Replay *replay, const ReplayWatcher *watcher, Game *game, Problem *problem) {
    Buffer journal = {0};
    bool good = inflate_append(replay->inputs, replay->inputs_count, JOURNAL_MAX_BYTES, &journal) ||
                problem_set(problem, "its inputs are damaged, and cannot be unpacked");
    if (good && watcher)
        watcher->see(watcher->context, game, NULL);
    JournalReader reader = {&journal, game->rules.step_ms, game->racer_count};
    for (Input input; good && journal_next(&reader, &input);) {
        good = judge(replay, game, &input, problem);
        if (good && watcher)
            watcher->see(watcher->context, game, &input);
    }
    buffer_free(&journal);
    if (good && reader.damaged)
        return problem_set(problem, "its inputs are damaged near their byte %zu", reader.at);
    return good && (game_is_over(game) || problem_set(problem, "its inputs end before the game"));
}

static bool compare(const ReplayPlayer *said, ReplayPlayer real, Problem *problem) {
    if (said->status != real.status)
        return problem_set(problem, "%s is recorded as '%s', but the inputs give '%s'", said->name,
                           RACER_STATUS_NAMES[said->status], RACER_STATUS_NAMES[real.status]);
    if (!optional_equals(said->time_ms, real.time_ms))
        return problem_set(problem, "the time of %s is recorded as %s, but the inputs give %s",
                           said->name, duration_exact(said->time_ms.value).text,
                           duration_exact(real.time_ms.value).text);
    if (!optional_equals(said->place, real.place))
        return problem_set(problem, "the place of %s is recorded as %u, but the inputs give %u",
                           said->name, said->place.value, real.place.value);
    if (said->steps != real.steps)
        return problem_set(problem, "%s is recorded with %u steps, but the inputs have %u",
                           said->name, said->steps, real.steps);
    return true;
}

/* The checksum is checked last, because any other failure tells the user more. */
bool replay_verify(const Replay *replay, const ReplayWatcher *watcher, Game *game,
                   Problem *problem) {
    *game = (Game){0};
    bool good = replay_begin_game(replay, game, problem) && play(replay, watcher, game, problem);
    for (uint32_t i = 0; good && i < replay->players_count; i++)
        good = compare(&replay->players[i], replay_outcome(game, i), problem);
    if (good && !replay->checksum_matches)
        good = problem_set(problem, "it was damaged or edited: its checksum does not match");
    if (!good)
        game_free(game);
    return good;
}
