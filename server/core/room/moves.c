#include "server/core/room/moves.h"

#include <string.h>

#include "server/core/room/maze_job.h"
#include "server/core/room/phases.h"
#include "server/core/room/round.h"

static Optional true_position(const Seat *seat) {
    const Room *room = seat->room;
    if (round_mode(room)->has_roles)
        return (Optional){0};           /* Neither partner is told where the explorer is. */
    if (room->phase == PHASE_COUNTDOWN) /* Before go, only a corner start is no secret. */
        return (Optional){room->settings.maze.spec.ends == ENDS_CORNERS,
                          room->maze_job->setup.search.maze.start};
    if (!room->round || seat->view.racer == NO_RACER)
        return (Optional){0};
    return some(room->round->game.racers[seat->view.racer].cell);
}

static void refuse(const Seat *seat, uint32_t seq, Refusal reason) {
    Error error = {

        .message = reason.message,
        .round = some(seat->room->round_number),
        .seq = some(seq),
        .cell = true_position(seat),
    };
    peer_refuse_with(seat->player->peer, reason.code, error);
}

static Refusal check_move(const Seat *seat, const Move *move) {
    const Room *room = seat->room;
    if (move->round > room->round_number || !room->round)
        return (Refusal){ERROR_NOT_STARTED, "the race has not started"};
    if (room->phase != PHASE_RACING)
        return (Refusal){ERROR_RACE_OVER, "the race is over"};
    if (seat->view.racer == NO_RACER)
        return VERDICT_REFUSALS[STEP_NOT_RACING];
    if (move->seq == 0 || move->seq > seat->seq + 1)
        return (Refusal){ERROR_BAD_SEQ, "steps are numbered from 1, with no gaps"};
    return NO_REFUSAL;
}

/* Notes the memory that this move touched, as the next move will touch it too. */
static void note_for_prefetch(Peer *peer, const Seat *seat) {
    const Round *round = seat->room->round;
    const Racer *racer = &round->game.racers[seat->view.racer];
    const Buffer *journal = &round->journal.bytes;
    const void *const places[COUNT_OF(peer->prefetch)] = {
        &seat->player->seat,
        seat,
        &seat->seq,
        seat->view.shown,
        seat->room,
        round,
        &round->game,
        &round->game.racers,
        round->game.racers,
        racer,
        &round->game.maze.walls[racer->cell],
        journal->bytes ? journal->bytes + journal->length : NULL,
    };
    memcpy((void *)peer->prefetch, (const void *)places, sizeof places);
}

void moves_prefetch(const Peer *peer) {
    for (size_t i = 0; i < COUNT_OF(peer->prefetch); i++)
        __builtin_prefetch(peer->prefetch[i]);
}

void handle_move(Peer *peer, const Message *message) {
    Seat *seat = peer->player->seat;
    const Move *move = &message->move;
    if (move->round < seat->room->round_number) {
        peer->new_faults++; /* It was on its way when the last race ended. */
        return;
    }
    Refusal refusal = check_move(seat, move);
    if (refusal.code) {
        refuse(seat, move->seq, refusal);
        return;
    }

    /* Steps sent again after a reconnection may have been judged already. */
    uint32_t first_new = seat->seq + 1 - move->seq;
    if (first_new >= move->steps_count)
        peer->new_faults++;

    const Round *round = seat->room->round;
    const Racer *racer = &round->game.racers[seat->view.racer];
    RacerStatus status_before = racer->status;
    for (uint32_t i = first_new; i < move->steps_count; i++) {
        seat->seq++;
        Verdict verdict = round_input(seat, (Input){INPUT_STEP, .step = move->steps[i]});
        peer->runtime->totals.moves += verdict == STEP_ACCEPTED;
        if (verdict != STEP_ACCEPTED)
            refuse(seat, seat->seq, VERDICT_REFUSALS[verdict]);
    }
    note_for_prefetch(peer, seat);
    if (round->presenter->move_judged)
        round->presenter->move_judged(seat);
    if (racer->status != status_before)
        phases_racer_stopped(seat->room);
}
