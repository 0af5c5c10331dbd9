/* The input is a replay file, which a journal may follow. The file is verified as it is, and then
 * with that journal and with its checks repaired, so that the rules are reached. */
#include "base/deflate.h"
#include "base/text.h"
#include "client/core/playback.h"
#include "maze/id.h"
#include "maze/search.h"
#include "protocol/prescan.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_CELLS = 1000, MOST_JOURNAL_BYTES = 64 * 1024 };

typedef struct {
    bool is_over;
    ReplayPlayer players[MAX_RACERS];
} Outcome;

static void note_outcome(void *context, const Game *game, const Input *input) {
    (void)input;
    Outcome *outcome = context;
    outcome->is_over = game_is_over(game);
    for (uint32_t i = 0; outcome->is_over && i < game->racer_count; i++) {
        outcome->players[i] = replay_outcome(game, i);
        outcome->players[i].name = "Ann";
    }
}

static bool is_slow(const char *maze) {
    MazeSpec spec;
    Problem problem;
    return maze_id_parse(maze, &spec, &problem) && maze_spec_cost(&spec) > MOST_CELLS;
}

static void watch(Playback *playback) {
    playback_begin(playback, NULL);
    uint32_t last = playback->game.racer_count - 1, end = playback->tracks.length_ms;
    REQUIRE(playback_seek(playback, end, 0) == end);
    REQUIRE(playback_seek(playback, end / 2, last) >= end / 2);
    REQUIRE(playback_seek(playback, 0, 0) <= end);
}

static bool plays(const uint8_t *bytes, size_t length, Problem *problem) {
    Playback playback = {0};
    ReplayWatcher watcher = playback_watcher(&playback);
    *problem = (Problem){0};
    bool good = replay_decode(bytes, length, &playback.replay, problem) &&
                (!is_slow(playback.replay.maze) || problem_set(problem, "it would be slow")) &&
                replay_verify(&playback.replay, &watcher, &playback.game, problem);
    if (good)
        watch(&playback);
    else
        require_sentence(problem);
    playback_free(&playback);
    return good;
}

static Outcome outcome_of(const Replay *draft, const Buffer *journal) {
    Outcome outcome = {0};
    Buffer file = {0};
    Replay replay;
    Game game;
    Problem problem = {0};
    replay_encode(draft, journal, &file);
    REQUIRE_OK(replay_decode(file.bytes, file.length, &replay, &problem), &problem);
    REQUIRE(replay.checksum_matches);
    if (!replay_verify(&replay, &(ReplayWatcher){note_outcome, &outcome}, &game, &problem))
        require_sentence(&problem);
    outcome.is_over &= !strstr(problem.text, "after the end") && !strstr(problem.text, "damaged");
    game_free(&game);
    replay_free(&replay);
    buffer_free(&file);
    return outcome;
}

static void check_repaired(Replay draft, const Buffer *journal) {
    MazeId id;
    MazeSpec spec;
    Problem problem;
    text_copy(id.text, sizeof id.text, draft.maze);
    repair_maze_id(id.text);
    if (!maze_id_parse(id.text, &spec, &problem) || maze_spec_cost(&spec) > MOST_CELLS)
        return;
    Maze maze;
    uint8_t hash[DIGEST_BYTES];
    maze_build(&spec, &maze, NULL);
    replay_hash_maze(&maze, hash);
    maze_free(&maze);
    draft.maze = id.text;
    draft.maze_hash = hash;
    draft.maze_hash_count = sizeof hash;

    /* A whole game verifies with its true outcome, and with no other. */
    Outcome outcome = outcome_of(&draft, journal);
    draft.players = outcome.players;
    for (int lie = 0; outcome.is_over && lie < 2; lie++) {
        Buffer file = {0};
        outcome.players[0].steps += (uint32_t)lie;
        replay_encode(&draft, journal, &file);
        REQUIRE_OK(plays(file.bytes, file.length, &problem) == !lie, &problem);
        buffer_free(&file);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Problem problem;
    plays(data, size, &problem);

    Replay replay;
    size_t end;
    if (prescan(data, size, REPLAY_MAX_BYTES, &end) != SCAN_COMPLETE ||
        !replay_decode(data, end, &replay, &problem))
        return 0;
    Buffer journal = {0};
    if (end < size)
        buffer_append(&journal, data + end, size - end);
    else
        inflate_append(replay.inputs, replay.inputs_count, MOST_JOURNAL_BYTES, &journal);
    check_repaired(replay, &journal);
    buffer_free(&journal);
    replay_free(&replay);
    return 0;
}
