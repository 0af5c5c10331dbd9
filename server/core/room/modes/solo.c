#include "server/core/room/modes/solo.h"

#include "protocol/review.h"
#include "server/core/room/modes/race.h"
#include "server/core/room/round.h"
#include "server/core/room/updates.h"

/* On a secret maze in fog, a split would tell the racer that this is the right way. */
static bool may_see_splits(const Seat *seat) {
    const Round *round = seat->room->round;
    bool knows_maze = round->seed_chosen && seat->view.racer != NO_RACER;
    return seat->view.sight == SIGHT_ALL || knows_maze || game_has_finisher(&round->game);
}

static void send_new_splits(Seat *seat) {
    const Trial *trial = &seat->room->round->game.trial;
    for (; seat->splits_sent < trial->splits.count && may_see_splits(seat); seat->splits_sent++) {
        Split split = {seat->room->round_number, seat->splits_sent,
                       checkpoint_count(trial->route_steps), trial->splits.ms[seat->splits_sent]};
        seat_send(seat, &(Message){MSG_SPLIT, .split = split});
    }
}

static void send_start(Seat *seat) {
    RACE_PRESENTER.start(seat);
    seat->splits_sent = 0;
    send_new_splits(seat);
}

static void look_around(Seat *seat, InputKind kind, Verdict verdict) {
    RACE_PRESENTER.input_judged(seat, kind, verdict);
}

static void answer_move(Seat *seat) {
    RACE_PRESENTER.move_judged(seat);
    send_new_splits(seat);
}

static void catch_up(Seat *seat) {
    RACE_PRESENTER.catch_up(seat);
    send_new_splits(seat);
}

static void send_review(Seat *seat) {
    const Game *game = &seat->room->round->game;
    const Racer *racer = &game->racers[0];
    send_new_splits(seat);
    if (racer->status != RACER_FINISHED)
        return;
    Review review = review_of(&game->trial, racer);
    review.round = seat->room->round_number;
    if (seat->room->round->hides_route)
        review.worst_count = 0;
    seat_send(seat, &(Message){MSG_REVIEW, .review = review});
}

const Presenter SOLO_PRESENTER = {
    .start = send_start,
    .input_judged = look_around,
    .move_judged = answer_move,
    .update = updates_send,
    .catch_up = catch_up,
    .end = send_review,
};
