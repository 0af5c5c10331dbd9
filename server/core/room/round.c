#include "server/core/room/round.h"

#include "base/memory.h"
#include "game/following.h"
#include "server/core/room/maze_job.h"

uint32_t round_elapsed(const Room *room) {
    const Round *round = room->round;
    Millis now = round->game.paused ? round->paused_at : room->runtime->now;
    return value_or(round->ended_ms, (uint32_t)(now - round->began_at));
}

static bool is_entered(const Seat *seat) {
    return !seat->spectating &&
           (seat->player->peer || seat->ready || seat->room->policy->enters_absent_racers);
}

Badge participant_badge(const Participant *participant) {
    return (Badge){participant->player, participant->name, participant->letter, participant->colour,
                   participant->is_bot};
}

static Participant participant_for(const Seat *seat) {
    return (Participant){
        .player = seat->player->number,
        .name = mem_string(seat->player->name),
        .letter = {seat->letter[0]},
        .colour = seat->colour,
        .is_bot = seat->player->is_bot,
        .account = seat->player->account,
        .score_before = scoreboard_get(&seat->room->scores, seat->player->number).score,
    };
}

static Round *round_new(Room *room, const Presenter *presenter, uint32_t racer_count) {
    const Settings *settings = &room->settings;
    Setup *setup = &room->maze_job->setup;
    Round *round = MEM_NEW(Round);
    *round = (Round){
        .presenter = presenter,
        .began_at = room->runtime->now,
        .update = {.expire = presenter->update, .owner = room},
        .participants = mem_array(racer_count, sizeof(Participant)),
        .spec = setup->search.spec,
        .seed_chosen = settings->maze.spec.seed[0] != '\0',
        .date = runtime_date(room->runtime),
        .run = random_token(&room->runtime->random),
        .ranked = settings_are_ranked(settings),
        .has_leaderboard = true,
        .board = leaderboard_of_game(settings, &setup->search.spec, room->maze_job->date),
    };
    Rules rules = settings_rules(settings);
    game_init(&round->game, settings->mode, &rules, &setup->search.maze, &setup->quest,
              racer_count);
    round->game.show_explorer = settings->show_explorer;
    round->game.open_fog = settings->open_fog;
    return round;
}

bool round_open(Room *room, const Presenter *presenter) {
    uint32_t count = 0, entered = 0;
    for (size_t i = 0; i < room->seat_count; i++)
        count += is_entered(room->seats[i]);
    if (count < room->settings.mode->fewest_racers)
        return false;

    Round *round = room->round = round_new(room, presenter, count);
    for (size_t i = 0; i < room->seat_count; i++) {
        Seat *seat = room->seats[i];
        seat->seq = 0;
        seat->view.racer = NO_RACER;
        if (is_entered(seat)) {
            seat->view.racer = round->game.mode->has_roles ? seat->role : entered++;
            round->participants[seat->view.racer] = participant_for(seat);
            Badge badge = participant_badge(&round->participants[seat->view.racer]);
            scoreboard_enter(&room->scores, &badge);
        }
    }
    if (room->policy->on_go) /* It may change what the views are allowed to show. */
        room->policy->on_go(room);
    for (size_t i = 0; i < room->seat_count; i++)
        view_init(&room->seats[i]->view, &round->game, room->seats[i]->view.racer);
    return true;
}

void round_stop_seat(Seat *seat) {
    if (!deadline_is_set(&seat->standstill))
        return;
    runtime_cancel_deadline(seat->room->runtime, &seat->standstill);
    seat->room->round->moving_seats--;
}

void round_stop(Room *room) {
    runtime_cancel_deadline(room->runtime, &room->round->update);
    runtime_cancel_deadline(room->runtime, &room->round->places_final);
    for (size_t i = 0; i < room->seat_count; i++)
        round_stop_seat(room->seats[i]);
}

void round_free(Room *room) {
    Round *round = room->round;
    round_stop(room);
    for (size_t i = 0; i < room->seat_count; i++)
        view_free(&room->seats[i]->view);
    for (uint32_t i = 0; i < round->game.racer_count; i++)
        free(round->participants[i].name);
    free(round->participants);
    pool_free(&round->pool);
    view_scratch_free(&round->scratch);
    buffer_free(&round->journal.bytes);
    game_free(&round->game);
    free(round);
    room->round = NULL;
}

Verdict round_input(Seat *seat, Input input) {
    Round *round = seat->room->round;
    input.elapsed_ms = round_elapsed(seat->room);
    input.racer = seat->view.racer;
    Verdict verdict = journal_apply(&round->journal, &round->game, &input);
    round->presenter->input_judged(seat, input.kind, verdict);
    return verdict;
}

bool round_apply(Room *room, InputKind kind, uint32_t racer) {
    Round *round = room->round;
    Input input = {kind, round_elapsed(room), racer};
    return !game_is_over(&round->game) &&
           journal_apply(&round->journal, &round->game, &input) == STEP_ACCEPTED;
}

/* In fog a bot does not know the route either. */
static bool had_follower(const Round *round) {
    const Game *game = &round->game;
    bool is_bot[MAX_RACERS];
    uint32_t bots = 0;
    for (uint32_t i = 0; i < game->racer_count; i++)
        bots += is_bot[i] = round->participants[i].is_bot;
    return bots > 0 && bots < game->racer_count && !game->rules.fog && !game->mode->has_roles &&
           game_has_follower(game, &round->journal, is_bot);
}

void round_decide_ranking(Round *round) {
    round->ranked &= !round->game.cancelled || game_has_finisher(&round->game);
    if (round->ranked && round->has_leaderboard && had_follower(round)) {
        round->ranked = false;
        round->why_unranked = "a bot showed the shortest route";
    }
}

void round_set_paused(Room *room, bool paused) {
    Round *round = room->round;
    uint32_t elapsed = round_elapsed(room);
    round_apply(room, paused ? INPUT_PAUSE : INPUT_RESUME, 0);
    round->paused_at = room->runtime->now;
    round->began_at = room->runtime->now - elapsed;
    round->presenter->update(room);
}
