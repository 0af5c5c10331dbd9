#include "server/core/keeping.h"

#include "server/core/errands.h"
#include "server/core/events/fixtures.h"
#include "server/core/phases.h"

void keeping_begin(Room *room) {
    const Round *round = room->round;
    AccountId account = round->participants[0].account;
    if (round->board.kind != BOARD_DAILY || !account || errand_objection(room->server).code)
        return;
    StoreJob *job = errand_send(room->server, STORE_NOTE_DAILY_ATTEMPT, 0, NULL);
    job->daily_attempt = (DailyAttempt){account, pool_text(&job->pool, round->board.subject),
                                        pool_text(&job->pool, round->run.text)};
}

static void take_answer(Server *server, StoreJob *job) {
    Room *room = slots_get(&server->rooms, job->owner);
    if (!room || room->phase != PHASE_RACING || room->round->saving != job)
        return;
    Round *round = room->round;
    round->ranked = job->refusal ? round->ranked : job->game.replay.ranked;
    for (uint32_t i = 0; !job->refusal && i < round->game.racer_count; i++) {
        round->participants[i].rank = job->game.racers[i].rank;
        round->participants[i].personal_best = job->game.racers[i].personal_best;
    }
    phases_saved(room, job->refusal ? job->problem.text : NULL);
}

static Replay describe_replay(const Round *round, Pool *pool) {
    const Game *game = &round->game;
    ReplayPlayer *players = POOL_ARRAY(pool, game->racer_count, ReplayPlayer);
    for (uint32_t i = 0; i < game->racer_count; i++) {
        const Participant *participant = &round->participants[i];
        players[i] = replay_outcome(game, i);
        players[i].name = pool_text(pool, participant->name);
        players[i].bot = participant->is_bot;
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
    };
}

static void describe_game(const Room *room, StoreJob *job) {
    const Round *round = room->round;
    const Game *game = &round->game;
    SavedRacer *racers = POOL_ARRAY(&job->pool, game->racer_count, SavedRacer);
    for (uint32_t i = 0; i < game->racer_count; i++)
        racers[i].account = round->participants[i].account;
    job->game = (SavedGame){
        .replay = describe_replay(round, &job->pool),
        .board = round->board,
        .racers = racers,
        .splits = game->trial.splits,
        .par_ms = game->par_ms,
        .secret_until = round->secret_until,
        .is_private = room->settings.is_private || room->settings.password[0],
        .was_paused = game->was_paused,
    };
}

static const char *why_not_to_save(const Room *room) {
    const Round *round = room->round;
    if (!room->fixture && round->game.cancelled && !game_has_finisher(&round->game))
        return "it was cancelled before anyone finished";
    if (round->journal.overflowed)
        return "its inputs passed the limit of 16 MiB";
    return room->fixture ? NULL : errand_objection(room->server).message;
}

/* An event keeps its own games, so that no board or history can give away a maze or a time. */
static void save_with_event(Room *room) {
    Pool pool = {0};
    Replay replay = describe_replay(room->round, &pool);
    fixture_end(room, &replay, &room->round->journal.bytes);
    pool_free(&pool);
}

bool keeping_save(Room *room) {
    Round *round = room->round;
    if (round->was_offered)
        return false;
    round->was_offered = true;
    round->ranked &= !round->game.cancelled || game_has_finisher(&round->game);
    const char *reason = why_not_to_save(room);
    /* This stands if the answer does not come in time. */
    problem_set(&round->unsaved, "%s", reason ? reason : "the server's disk is too slow");
    if (reason && room->fixture)
        fixture_call_off(room);
    if (reason)
        return false;
    if (room->fixture) {
        save_with_event(room);
        return true;
    }

    StoreJob *job = errand_send(room->server, STORE_SAVE_GAME, room->id, take_answer);
    describe_game(room, job);
    job->bytes = round->journal.bytes;
    round->journal.bytes = (Buffer){0};
    round->saving = job;
    return true;
}
