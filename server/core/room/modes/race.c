#include "server/core/room/modes/race.h"

#include "base/memory.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/updates.h"

static void send_go(Seat *seat) {
    Room *room = seat->room;
    Round *round = room->round;
    const Game *game = &round->game;
    View *view = &seat->view;

    Badge badges[MAX_RACERS];
    Standing standings[MAX_RACERS];
    Sighting others[MAX_RACERS];
    for (uint32_t i = 0; i < game->racer_count; i++)
        badges[i] = participant_badge(&round->participants[i]);
    uint8_t *walls = view_restart(view, game, &round->scratch);
    Go go = {
        .round = room->round_number,
        .elapsed_ms = round_elapsed_for(seat),
        .rules = game->rules,
        .width = game->maze.width,
        .height = game->maze.height,
        .start = game->maze.start,
        .exit = game->maze.exit,
        .walls = view->sight == SIGHT_NONE ? NULL : walls,
        .walls_count = maze_cells(&game->maze),
        .par_ms = {view->sight == SIGHT_ALL, game->par_ms},
        .racers = badges,
        .racers_count = game->racer_count,
        .standings = standings,
        .standings_count = describe_standings(room, standings).standings_count,
        .others = others,
        .others_count = view_sightings(view, game, &round->scratch, others),
    };
    if (view->racer != NO_RACER) {
        go.you = some(view->racer);
        go.cell = some(game->racers[view->racer].cell);
        go.stamp = game->racers[view->racer].stamp + seat->clock.refunded_ms;
        go.seq = seat->seq;
    }
    seat_send(seat, &(Message){MSG_GO, .go = go});
    free(walls);
}

/* Sends nothing when nothing has changed, unless this answers a move. */
static void send_state(Seat *seat, bool answers) {
    if (!seat->player->peer)
        return;
    Round *round = seat->room->round;
    Sighting others[MAX_RACERS];
    State state = {
        .round = seat->room->round_number,
        .others = others,
        .others_count = view_sightings(&seat->view, &round->game, &round->scratch, others),
    };
    state.reveals = view_take_reveals(&seat->view, &round->scratch, &state.reveals_count);
    if (seat->view.racer != NO_RACER) {
        state.seq = seat->seq;
        state.cell = some(round->game.racers[seat->view.racer].cell);
    }
    if (answers || state.others_count > 0 || state.reveals_count > 0)
        seat_send(seat, &(Message){MSG_STATE, .state = state});
}

static void catch_up(Seat *seat) {
    send_state(seat, false);
}

static void look_around(Seat *seat, InputKind kind, Verdict verdict) {
    Round *round = seat->room->round;
    if (kind == INPUT_STEP && verdict == STEP_ACCEPTED)
        view_look(&seat->view, &round->game, &round->scratch);
}

static void answer_move(Seat *seat) {
    send_state(seat, true);
    updates_note_move(seat);
}

const Presenter RACE_PRESENTER = {
    .start = send_go,
    .input_judged = look_around,
    .move_judged = answer_move,
    .update = updates_send,
    .catch_up = catch_up,
};
