/* Plays a saved game again, for what the statistics, the splits and the flags need of it. */
#include "protocol/review.h"
#include "server/store/tables.h"

typedef struct {
    Trials trials;
    Pacing pacings[MAX_RACERS];
} Watcher;

static void see(void *context, const Game *game, const Input *input) {
    Watcher *watcher = context;
    trials_see(&watcher->trials, game, input);
    if (input && input->kind == INPUT_STEP)
        pacing_follow(&watcher->pacings[input->racer], &game->maze, &game->rules,
                      &game->racers[input->racer], &watcher->trials.of[input->racer]);
}

static void analyse(const Replay *replay, RunAnalysis *found) {
    Watcher watcher = {0};
    Game game;
    Problem unused;
    replay_verify(replay, &(ReplayWatcher){see, &watcher}, &game, &unused);
    for (uint32_t i = 0; i < game.racer_count; i++) {
        const Racer *racer = &game.racers[i];
        const Trial *trial = &watcher.trials.of[i];
        Review review = review_of(trial, racer);
        bool finished = racer->status == RACER_FINISHED;
        found[i] = (RunAnalysis){{finished, review.wrong_turns_ms},
                                 {finished, review.hesitations_ms},
                                 trial->splits,
                                 pacing_flags(&watcher.pacings[i], &game.rules, racer)};
    }
    game_free(&game);
    trials_free(&watcher.trials);
}

void analysis_of_game(Sql *sql, int64_t game, RunAnalysis found[MAX_RACERS]) {
    Rows rows = sql_query(sql, "SELECT file FROM replays WHERE game = ?", "i", game);
    if (!sql_next(sql, rows))
        return;
    Blob file = row_borrow_blob(rows, 0);
    Replay replay;
    Problem unused;
    bool decoded = replay_decode(file.bytes, file.length, &replay, &unused);
    sql_done(rows);
    if (decoded)
        analyse(&replay, found);
    replay_free(&replay);
}
