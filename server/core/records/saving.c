#include "server/core/records/saving.h"

#include <string.h>

#include "maze/id.h"
#include "server/core/records/news.h"
#include "server/core/room/phases.h"

/* A shorter outage leaves nobody time to think, so a leaderboard does not show it. */
enum { MARKED_OUTAGE_MS = 1000 };

static void take_answer(void *context, StoreJob *job) {
    const RoomTable *rooms = context;
    Room *room = slots_get(&rooms->all, job->callback.owner);
    if (!job->refusal)
        news_tell_records(rooms->runtime, &job->game);
    /* In a cluster, results that said "not saved yet" are sent again. */
    if (!room || !room->round || strcmp(room->round->run.text, job->game.replay.run) != 0 ||
        (room->phase != PHASE_RACING && !room->runtime->config.is_clustered))
        return; /* The room has gone on without the answer. */
    Round *round = room->round;
    round->ranked = job->refusal ? round->ranked : job->game.replay.ranked;
    for (uint32_t i = 0; !job->refusal && i < round->game.racer_count; i++) {
        round->participants[i].rank = job->game.racers[i].rank;
        round->participants[i].personal_best = job->game.racers[i].personal_best;
        round->participants[i].is_held = job->game.racers[i].is_held;
        round->participants[i].rating = job->game.racers[i].rating;
        round->why_unrated = round->why_unrated ? round->why_unrated : job->game.why_unrated;
    }
    if (!job->refusal && job->game.average) {
        round->average->rank = job->game.average->racer.rank;
        round->average->personal_best = job->game.average->racer.personal_best;
    }
    phases_saved(room, job->refusal ? job->problem.text : NULL);
}

Replay saving_describe_replay(const Round *round, Pool *pool) {
    const Game *game = &round->game;
    ReplayPlayer *players = POOL_ARRAY(pool, game->racer_count, ReplayPlayer);
    for (uint32_t i = 0; i < game->racer_count; i++) {
        const Participant *participant = &round->participants[i];
        players[i] = replay_outcome(game, i);
        players[i].name = pool_text(pool, participant->name);
        players[i].letter = pool_text(pool, participant->letter);
        players[i].colour = some(participant->colour);
        players[i].bot = participant->is_bot;
        players[i].ghost = only_if(participant->is_ghost);
        players[i].over_ssh = only_if(participant->is_over_ssh);
        players[i].guest = !participant->account;
    }
    uint8_t *maze_hash = pool_array(pool, DIGEST_BYTES, 1);
    replay_hash_maze(&game->maze, maze_hash);

    return (Replay){
        .run = pool_text(pool, round->run.text),
        .date = round->date,
        .mode = game->mode->name,
        .rules = game->rules,
        .ranked = round->ranked,
        .maze = pool_text(pool, maze_id_of(&round->spec).text),
        .maze_hash = maze_hash,
        .maze_hash_count = DIGEST_BYTES,
        .players = players,
        .players_count = game->racer_count,
        .outage_ms = {round->outage_ms > 0, round->outage_ms},
    };
}

static SavedAverage *describe_average(const Average *average, Pool *pool) {
    if (!average || !average->time_ms.set)
        return NULL;
    SavedAverage *saved = POOL_ARRAY(pool, 1, SavedAverage);
    saved->time_ms = average->time_ms.value;
    for (size_t i = 0; i < AVERAGE_RUNS; i++) {
        saved->runs[i] = average->runs[i];
        saved->runs[i].run = pool_text(pool, average->ids[i].text);
    }
    return saved;
}

static void describe_game(const Room *room, StoreJob *job) {
    const Round *round = room->round;
    const Game *game = &round->game;
    SavedRacer *racers = POOL_ARRAY(&job->pool, game->racer_count, SavedRacer);
    for (uint32_t i = 0; i < game->racer_count; i++)
        racers[i].account = round->participants[i].account;
    job->game = (SavedGame){
        .replay = saving_describe_replay(round, &job->pool),
        .board = round->board,
        .racers = racers,
        .average = describe_average(round->average, &job->pool),
        .splits = game->trial.splits,
        .par_ms = game->par_ms,
        .secret_until = round->secret_until,
        .is_private = room->settings.is_private || room_is_locked(room),
        .was_paused = game->was_paused || round->outage_ms >= MARKED_OUTAGE_MS,
        .holds_flagged = room->runtime->config.holds_flagged,
        .is_rated = room->policy->is_rated && !game->cancelled && !round->is_void,
    };
}

bool saving_check_journal(const Round *round, Problem *why_not) {
    return !round->journal.overflowed ||
           problem_set(why_not, "its inputs passed the limit of 16 MiB");
}

bool saving_save_game(Room *room, Problem *why_not) {
    Round *round = room->round;
    if (round->game.cancelled && !game_has_finisher(&round->game))
        return problem_set(why_not, "%s",
                           round->is_void ? "the server's outage cut it short, so it does not count"
                                          : "it was cancelled before anyone finished");
    if (!saving_check_journal(round, why_not))
        return false;
    Refusal refusal = runtime_check_store(room->runtime);
    if (refusal.code)
        return problem_set(why_not, "%s", refusal.message);

    StoreJob *job = runtime_add_store_job(room->runtime, STORE_SAVE_GAME,
                                          (StoreCallback){take_answer, room->table, room->id});
    describe_game(room, job);
    buffer_append(&job->bytes, round->journal.bytes.bytes, round->journal.bytes.length);
    return true;
}
