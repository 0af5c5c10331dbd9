#include "server/core/room/round.h"

#include "base/memory.h"
#include "game/following.h"
#include "server/core/room/maze_job.h"

uint32_t round_elapsed(const Room *room) {
    const Round *round = room->round;
    Millis now = round->game.paused || round->is_held ? round->stopped_at : room->runtime->now;
    return value_or(round->ended_ms, (uint32_t)(now - round->began_at));
}

uint32_t round_lead(const Room *room) {
    const Round *round = room->round;
    return round->lead_ms +
           (round->is_held ? millis_since(round->stopped_at, room->runtime->now) : 0);
}

static bool is_entered(const Seat *seat) {
    return !seat->spectating &&
           (seat->player->peer || seat->ready || seat->room->policy->enters_absent_racers);
}

Badge participant_badge(const Participant *participant) {
    return (Badge){participant->player,
                   participant->name,
                   participant->letter,
                   participant->colour,
                   participant->is_bot,
                   only_if(participant->is_ghost),
                   only_if(participant->is_over_ssh)};
}

static Participant participant_for(const Seat *seat) {
    return (Participant){
        .player = seat->player->number,
        .name = mem_string(seat->player->name),
        .letter = {seat->letter[0]},
        .colour = seat->colour,
        .is_bot = seat->player->is_bot,
        .is_over_ssh = player_is_over_ssh(seat->player),
        .account = seat->player->account,
        .score_before = scoreboard_get(&seat->room->scores, seat->player->number).score,
    };
}

static Participant participant_for_rival(const Room *room, const Rival *rival) {
    return (Participant){
        .player = rival->player,
        .name = mem_string(rival->name),
        .letter = {rival->letter[0]},
        .colour = rival->colour,
        .is_bot = true,
        .is_ghost = rival_is_ghost(rival),
        .score_before = scoreboard_get(&room->scores, rival->player).score,
    };
}

Round *round_new_empty(Room *room, const Presenter *presenter, uint32_t racer_count) {
    room->round = MEM_NEW(Round);
    *room->round = (Round){
        .presenter = presenter,
        .began_at = room->runtime->now,
        .update = {.expire = presenter->update, .owner = room},
        .participants = mem_array(racer_count, sizeof(Participant)),
    };
    return room->round;
}

static Round *round_new(Room *room, const Presenter *presenter, uint32_t racer_count) {
    const Settings *settings = &room->settings;
    Setup *setup = &room->maze_job->setup;
    Round *round = round_new_empty(room, presenter, racer_count);
    round->rivals = room->maze_job->rivals;
    round->spec = setup->search.spec;
    round->seed_chosen = settings->maze.spec.seed[0] != '\0';
    round->date = runtime_date(room->runtime);
    round->run = random_token(&room->runtime->random);
    round->ranked = settings_are_ranked(settings);
    round->has_leaderboard = true;
    round->board = leaderboard_of_game(settings, &round->spec, room->maze_job->date);
    room->maze_job->rivals = (RivalPlan){0};
    Rules rules = settings_rules(settings);
    game_init(&round->game, settings->mode, &rules, &setup->search.maze, &setup->quest,
              racer_count);
    round->game.show_explorer = settings->show_explorer;
    round->game.open_fog = settings->open_fog;
    return round;
}

bool round_open(Room *room, const Presenter *presenter) {
    uint32_t count = room->rival_count, entered = 0;
    for (size_t i = 0; i < room->seat_count; i++)
        count += is_entered(room->seats[i]);
    if (count < room->settings.mode->fewest_racers)
        return false;

    Round *round = round_new(room, presenter, count);
    for (size_t i = 0; i < room->seat_count; i++) {
        Seat *seat = room->seats[i];
        seat->seq = 0;
        seat->clock = (SeatClock){0};
        seat->view.racer = NO_RACER;
        if (is_entered(seat)) {
            seat->view.racer = round->game.mode->has_roles ? seat->role : entered++;
            round->participants[seat->view.racer] = participant_for(seat);
        }
    }
    for (uint32_t i = 0; i < room->rival_count; i++)
        round->participants[entered + i] = participant_for_rival(room, &room->rivals[i]);
    for (uint32_t i = 0; i < (room_has_stand_ins(room) ? entered : count); i++) {
        Badge badge = participant_badge(&round->participants[i]);
        scoreboard_enter(&room->scores, &badge);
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
    runtime_cancel_deadline(room->runtime, &room->round->standings_due);
    runtime_cancel_deadline(room->runtime, &room->round->rivals_due);
    runtime_cancel_deadline(room->runtime, &room->round->go_follow_up);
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
    rival_plan_free(&round->rivals);
    view_scratch_free(&round->scratch);
    buffer_free(&round->journal.bytes);
    buffer_free(&round->old_results);
    game_free(&round->game);
    free(round);
    room->round = NULL;
}

/* Takes off the stamp whatever part of an outage the racer has stood waiting. A racer's own clock
 * may be ahead of the round's, and the step is then judged by theirs. So the journal needs nothing
 * new, and any release can verify it. */
static void allow_for_outages(Seat *seat, Input *input) {
    const Game *game = &seat->room->round->game;
    SeatClock *clock = &seat->clock;
    uint32_t stamp = input->step.stamp;
    uint32_t could_step =
        game->racers[input->racer].stamp + game->rules.step_ms + clock->refunded_ms;
    uint32_t from = max_u32(could_step, clock->owed_from),
             until = min_u32(stamp, clock->owed_until);
    uint32_t refund = min_u32(clock->owed_ms, until - min_u32(from, until));
    clock->refunded_ms += refund;
    clock->owed_ms = stamp < clock->owed_until ? clock->owed_ms - refund : 0;
    input->step.stamp = stamp -= min_u32(stamp, clock->refunded_ms);
    uint32_t latest = input->elapsed_ms + round_lead(seat->room) - clock->refunded_ms;
    input->elapsed_ms = max_u32(input->elapsed_ms, min_u32(stamp, latest));
}

Verdict round_input(Seat *seat, Input input) {
    Round *round = seat->room->round;
    input.elapsed_ms = round_elapsed(seat->room);
    input.racer = seat->view.racer;
    if (round->outage_ms && input.kind == INPUT_STEP)
        allow_for_outages(seat, &input);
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

static uint32_t first_rival(const Round *round) {
    return round->game.racer_count - round->rivals.rival_count;
}

/* A race that has only rivals is there to be watched, so it is not hurried. */
static bool only_rivals_run(const Round *round) {
    for (uint32_t i = 0; i < first_rival(round); i++)
        if (round->game.racers[i].status == RACER_RACING)
            return false;
    return first_rival(round) > 0;
}

/* Returns NULL when the rivals have no more steps within the time limit. */
static const RivalStep *next_rival_step(const Round *round) {
    const RivalPlan *plan = &round->rivals;
    bool has_more = plan->steps_played < plan->step_count &&
                    plan->steps[plan->steps_played].stamp <= round->game.rules.time_limit_ms;
    return has_more ? &plan->steps[plan->steps_played] : NULL;
}

bool round_play_rivals(Room *room) {
    enum { STEPS_AT_A_TIME = 4096 };
    Round *round = room->round;
    bool hurries = only_rivals_run(round);
    for (uint32_t taken = 0; taken < STEPS_AT_A_TIME && !game_is_over(&round->game); taken++) {
        const RivalStep *next = next_rival_step(round);
        uint32_t due = next ? next->stamp : round->game.rules.time_limit_ms;
        if (!hurries && (!next || due > round_elapsed(room)))
            break;
        round->began_at -= due - min_u32(due, round_elapsed(room));
        if (!next)
            return round_apply(room, INPUT_TIME_UP, 0);
        Input input = {INPUT_STEP, due, first_rival(round) + next->rival, {next->direction, due}};
        round->rivals.steps_played++;
        if (journal_apply(&round->journal, &round->game, &input) == STEP_ACCEPTED &&
            round->game.racers[input.racer].status == RACER_FINISHED)
            return true;
    }
    return false;
}

Millis round_rivals_due(const Room *room) {
    const Round *round = room->round;
    const RivalStep *next = next_rival_step(round);
    if (round->rivals.rival_count == 0 || round->is_held || game_is_over(&round->game))
        return NEVER;
    if (only_rivals_run(round))
        return room->runtime->now + 1;
    return next ? round->began_at + next->stamp : NEVER;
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
    round->stopped_at = room->runtime->now;
    round->began_at = room->runtime->now - elapsed;
    round->presenter->update(room);
}
