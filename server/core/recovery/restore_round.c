#include "server/core/recovery/restore_round.h"

#include "base/memory.h"
#include "maze/id.h"
#include "protocol/codec.h"
#include "protocol/prescan.h"
#include "server/core/room/modes/modes.h"
#include "server/core/room/round.h"

bool saved_decode(const MessageSchema *schema, Blob blob, void *body, void **arena,
                  Problem *problem) {
    size_t size = 0;
    if (blob.length == 0 || prescan(blob.bytes, blob.length, blob.length, &size) != SCAN_COMPLETE)
        return problem_set(problem, "a %s cannot be read", schema->name);
    return schema_decode(schema, blob.bytes, size, body, arena, problem);
}

static Seat *seat_of(const Room *room, uint32_t racer) {
    for (size_t i = 0; i < room->seat_count; i++)
        if (room->seats[i]->view.racer == racer)
            return room->seats[i];
    return NULL;
}

static void take_participants(Round *round, const SavedRound *saved) {
    for (uint32_t i = 0; i < saved->participants_count; i++) {
        const ReplayPlayer *player = &saved->header.players[i];
        round->participants[i] = (Participant){
            .player = saved->participants[i].player,
            .name = mem_string(player->name),
            .letter = {*(player->letter ? player->letter : "?")},
            .colour = player->colour.value,
            .is_bot = player->bot,
            .is_ghost = player->ghost.value,
            .is_over_ssh = player->over_ssh.value,
            .account = saved->participants[i].account,
            .score_before = saved->participants[i].score_before,
        };
    }
}

static bool take_settings(Round *round, const SavedRound *saved, Problem *problem) {
    Game *game = &round->game;
    round->date = saved->header.date;
    round->ranked = saved->header.ranked;
    round->why_unranked = pool_text(&round->pool, saved->why_unranked);
    round->why_unrated = pool_text(&round->pool, saved->why_unrated);
    round->has_leaderboard = saved->board != NULL;
    round->secret_until = saved->secret_until;
    round->seed_chosen = saved->seed_chosen;
    round->window_is_open = saved->window_is_open;
    round->hides_route = saved->hides_route;
    round->is_void = saved->is_void;
    round->rivals.rival_count = round->rivals.rivals_planned = saved->rival_count;
    game->stays_secret = saved->stays_secret;
    game->open_fog = saved->open_fog;
    game->shared_fog = saved->shared_fog;
    game->show_explorer = saved->show_explorer;
    buffer_append(&round->old_results, saved->results, saved->results_count);
    return maze_id_parse(saved->header.maze, &round->spec, problem) &&
           ((token_parse(saved->header.run, &round->run) &&
             (!saved->board || leaderboard_from_key(&round->board, saved->board))) ||
            problem_set(problem, "its run or its leaderboard cannot be read"));
}

static bool take_piece(Room *room, const SavedPiece *piece, Buffer *journal, Problem *problem) {
    RivalPlan *plan = &room->round->rivals;
    if (piece->at != journal->length)
        return problem_set(problem, "a piece of its journal is missing");
    buffer_append(journal, piece->journal, piece->journal_count);
    for (uint32_t i = 0; i < piece->clocks_count; i++) {
        const SavedClock *saved = &piece->clocks[i];
        Seat *seat = seat_of(room, saved->racer);
        if (!seat)
            continue;
        seat->seq = saved->seq;
        seat->clock = (SeatClock){saved->refunded_ms, saved->owed_ms, saved->owed_from,
                                  saved->owed_until, seat->clock.awaited_at_lead};
    }
    for (uint32_t i = 0; i < piece->rival_steps_count; i++) {
        const SavedRivalStep *step = &piece->rival_steps[i];
        if (step->rival >= plan->rival_count)
            return problem_set(problem, "it has a step by no rival");
        plan->steps = mem_grow(plan->steps, plan->step_count, &plan->capacity, sizeof(RivalStep));
        plan->steps[plan->step_count++] =
            (RivalStep){step->stamp, (uint8_t)step->rival, (uint8_t)step->direction};
    }
    return true;
}

/* Each racer in fog looks round at each step, and so knows again all that they knew. */
static bool play_journal(Room *room, const Buffer *journal, Problem *problem) {
    Round *round = room->round;
    Game *game = &round->game;
    Seat *seats[MAX_RACERS];
    for (uint32_t i = 0; i < game->racer_count; i++)
        if ((seats[i] = seat_of(room, i)))
            view_look(&seats[i]->view, game, &round->scratch);
    JournalReader reader = {journal, game->rules.step_ms, game->racer_count};
    for (Input input; journal_next(&reader, &input);) {
        if (journal_apply(&round->journal, game, &input) != STEP_ACCEPTED)
            return problem_set(problem, "its journal breaks the rules");
        if (input.kind == INPUT_STEP && seats[input.racer])
            view_look(&seats[input.racer]->view, game, &round->scratch);
        round->rivals.steps_played += input.kind == INPUT_STEP &&
                                      input.racer >= game->racer_count - round->rivals.rival_count;
    }
    round->scratch.reveal_count = 0;
    return !reader.damaged || problem_set(problem, "its journal is damaged");
}

static bool take_pieces(Room *room, const StoredRoom *stored, Problem *problem) {
    Buffer journal = {0};
    bool good = stored->piece_count > 0 || problem_set(problem, "its journal is missing");
    for (size_t i = 0; good && i < stored->piece_count; i++) {
        SavedPiece piece = {0};
        void *arena = NULL;
        good = saved_decode(&SAVED_PIECE_SCHEMA, stored->pieces[i], &piece, &arena, problem) &&
               take_piece(room, &piece, &journal, problem);
        arena_free(arena);
    }
    good = good && play_journal(room, &journal, problem);
    buffer_free(&journal);
    return good;
}

/* A mode that pauses stops its own clock until its racers are back. */
static void set_clock(Room *room, const SavedRound *saved, Downtime downtime) {
    Round *round = room->round;
    uint32_t elapsed = saved->elapsed_ms + (saved->clock_runs ? downtime.since_state_ms : 0);
    round->began_at = room->runtime->now - elapsed;
    round->stopped_at = room->runtime->now;
    round->saved_ms = elapsed;
    round->lead_ms = saved->lead_ms;
    round->outage_ms = saved->header.outage_ms.value;
    if (game_is_over(&round->game)) {
        round->ended_ms = some(elapsed);
        return;
    }
    round->lead_ms = min_u32(round->lead_ms + downtime.outage_ms, LONGEST_LEAD_MS);
    round->outage_ms += max_u32(downtime.outage_ms, 1);
    round->is_held = !round->game.mode->pauses;
}

bool restore_round(Room *room, const SavedRound *saved, const StoredRoom *stored, Downtime downtime,
                   Problem *problem) {
    Game game;
    uint32_t count = saved->header.players_count;
    bool fits = saved->participants_count == count && saved->rival_count <= count;
    for (size_t i = 0; i < room->seat_count; i++)
        fits &= room->seats[i]->view.racer == NO_RACER || room->seats[i]->view.racer < count;
    if (!fits)
        return problem_set(problem, "its racers do not match");
    if (!replay_begin_game(&saved->header, &game, problem))
        return false;
    Round *round = round_new_empty(room, PRESENTERS[game.mode->id], count);
    round->game = game;
    take_participants(round, saved);
    bool good = take_settings(round, saved, problem);
    for (size_t i = 0; i < room->seat_count; i++)
        view_init(&room->seats[i]->view, &round->game, room->seats[i]->view.racer);
    if (good && take_pieces(room, stored, problem)) {
        set_clock(room, saved, downtime);
        return true;
    }
    round_free(room);
    return false;
}
