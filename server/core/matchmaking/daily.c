#include "server/core/matchmaking/daily.h"

#include <stdio.h>

#include "server/core/records/saving.h"
#include "server/core/room/maze_job.h"

const Refusal SECRET_MAZE_REFUSAL = {ERROR_SECRET_MAZE,
                                     "this room's maze is still secret, so nobody may watch"};

static Refusal refuse_everyone(const Room *room, bool spectating) {
    (void)room;
    (void)spectating;
    return SECRET_MAZE_REFUSAL;
}

/* The seed is a hash of the server's secret, so other days' seeds tell nothing about it. */
static void begin_todays_maze(const Room *room, Setup *setup) {
    char text[TOKEN_LENGTH + sizeof(DateText) + 16];
    snprintf(text, sizeof text, "daily %s %s", date_day(runtime_date(room->runtime)).text,
             room->runtime->secret.text);
    setup_begin_for(setup, &room->settings, token_from_text(text));
}

static void tell_store(Room *room, StoreJobKind kind) {
    const Round *round = room->round;
    AccountId account = round->participants[0].account;
    if (!account || runtime_check_store(room->runtime).code)
        return;
    StoreJob *job = runtime_add_store_job(room->runtime, kind, NO_CALLBACK);
    job->daily_attempt = (DailyAttempt){account, pool_text(&job->pool, round->board.subject),
                                        pool_text(&job->pool, round->run.text)};
}

static bool give_attempt_back(Room *room) {
    tell_store(room, STORE_FORGET_DAILY_ATTEMPT);
    return true;
}

/* Only a player's first attempt of the day is ranked, and it counts from go. */
static void begin_attempt(Room *room) {
    Round *round = room->round;
    round->game.stays_secret = true;
    round->secret_until = date_next_midnight(room->maze_job->date);
    /* A countdown that crossed midnight leads to a maze that is already public. */
    round->ranked &= round->date < round->secret_until;
    tell_store(room, STORE_NOTE_DAILY_ATTEMPT);
}

const RoomPolicy DAILY_POLICY = {
    .has_host = true,
    .check_join = refuse_everyone,
    .is_ready = policy_enough_are_ready,
    .begin_maze = begin_todays_maze,
    .on_go = begin_attempt,
    .on_void = give_attempt_back,
    .save = saving_save_game,
    .check_lobby_timeout = policy_close_idle_room,
};
