#include "server/core/room/updates.h"

#include "server/core/room/round.h"

enum { SHORTEST_INTERVAL_MS = 20, LONGEST_INTERVAL_MS = 100 };

/* A large audience is served over several milliseconds, so that no racer's answer waits for it. */
enum { SEATS_AT_A_TIME = 64 };

static uint32_t interval_ms(const Round *round) {
    return (uint32_t)clamp_int((int)round->game.rules.step_ms, SHORTEST_INTERVAL_MS,
                               LONGEST_INTERVAL_MS);
}

/* Updates are counted from the room's own go, so rooms do not all update at once. They fall half
 * way between the steps of racers at full pace, so that each carries one step of theirs. */
static void schedule_update(Room *room) {
    Round *round = room->round;
    uint32_t interval = interval_ms(round);
    if (!deadline_is_set(&round->update))
        runtime_set_deadline(room->runtime, &round->update,
                             interval - (round_elapsed(room) + interval / 2) % interval);
}

static void on_standstill(void *owner) {
    Seat *seat = owner;
    seat->room->round->moving_seats--;
    seat->room->round->presenter->catch_up(seat);
}

void updates_note_move(Seat *seat) {
    Room *room = seat->room;
    Round *round = room->round;
    if (!deadline_is_set(&seat->standstill)) {
        seat->standstill = (Deadline){.expire = on_standstill, .owner = seat};
        round->moving_seats++;
    }
    runtime_set_deadline(room->runtime, &seat->standstill,
                         max_u32(interval_ms(round) * 5 / 4, seat->player->peer->update_delay_ms));
    round->has_moves = true;
    if (round->moving_seats < room->seat_count)
        schedule_update(room);
}

void updates_note_rivals(Room *room) {
    room->round->has_moves = true;
    schedule_update(room);
}

/* It goes from the last seat to the first, so that nobody is skipped if a member leaves meanwhile.
 */
void updates_send(void *owner) {
    Room *room = owner;
    Round *round = room->round;
    if (round->seats_to_update == 0) {
        round->seats_to_update = room->seat_count;
        round->has_moves = false;
    }
    round->seats_to_update = earliest(round->seats_to_update, room->seat_count);
    for (size_t served = 0; served < SEATS_AT_A_TIME && round->seats_to_update > 0; served++) {
        Seat *seat = room->seats[--round->seats_to_update];
        if (!deadline_is_set(&seat->standstill))
            room->round->presenter->catch_up(seat);
    }
    if (round->seats_to_update > 0)
        runtime_set_deadline(room->runtime, &round->update, 1);
    else if (round->has_moves)
        schedule_update(room);
}
