#include "server/core/updates.h"

#include "server/core/presenter.h"
#include "server/core/round.h"

enum { SHORTEST_BEAT_MS = 20, LONGEST_BEAT_MS = 100 };

/* A large audience is served over several milliseconds, so that no racer's answer waits for it. */
enum { SEATS_AT_A_TIME = 64 };

static uint32_t beat_ms(const Round *round) {
    return (uint32_t)clamp_int((int)round->game.rules.step_ms, SHORTEST_BEAT_MS, LONGEST_BEAT_MS);
}

/* Beats are counted from the room's own go, which staggers the rooms, and fall half way between
 * the steps of racers at full pace, so that each beat carries one step of theirs. */
static void await_beat(Room *room) {
    Round *round = room->round;
    uint32_t beat = beat_ms(round);
    if (!deadline_is_set(&round->update))
        server_set_deadline(room->server, &round->update,
                            beat - (round_elapsed(room) + beat / 2) % beat);
}

static void on_standstill(void *owner) {
    Seat *seat = owner;
    seat->room->round->on_the_move--;
    presenter_of(seat->room)->catch_up(seat);
}

void updates_note_move(Seat *seat) {
    Room *room = seat->room;
    Round *round = room->round;
    if (!deadline_is_set(&seat->standstill)) {
        seat->standstill = (Deadline){.expire = on_standstill, .owner = seat};
        round->on_the_move++;
    }
    server_set_deadline(room->server, &seat->standstill,
                        max_u32(beat_ms(round) * 5 / 4, seat->player->peer->patience_ms));
    round->has_news = true;
    if (round->on_the_move < room->seat_count)
        await_beat(room);
}

/* From the last seat to the first, as one that leaves meanwhile then makes nobody miss a turn. */
void updates_beat(void *owner) {
    Room *room = owner;
    Round *round = room->round;
    if (round->unserved == 0) {
        round->unserved = room->seat_count;
        round->has_news = false;
    }
    round->unserved = earliest(round->unserved, room->seat_count);
    for (size_t served = 0; served < SEATS_AT_A_TIME && round->unserved > 0; served++) {
        Seat *seat = room->seats[--round->unserved];
        if (!deadline_is_set(&seat->standstill))
            presenter_of(room)->catch_up(seat);
    }
    if (round->unserved > 0)
        server_set_deadline(room->server, &round->update, 1);
    else if (round->has_news)
        await_beat(room);
}

void updates_forget(Seat *seat) {
    if (!deadline_is_set(&seat->standstill))
        return;
    deadlines_cancel(&seat->room->server->deadlines, &seat->standstill);
    seat->room->round->on_the_move--;
}
