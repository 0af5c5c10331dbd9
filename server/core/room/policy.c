#include "server/core/room/policy.h"

bool policy_enough_are_ready(const Room *room) {
    uint32_t here = 0, ready = 0, raced = 0, raced_and_ready = 0;
    for (size_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = room->seats[i];
        if (seat->spectating || !seat->player->peer)
            continue;
        here++;
        ready += seat->ready;
        raced += seat->view.racer != NO_RACER;
        raced_and_ready += seat->view.racer != NO_RACER && seat->ready;
    }

    here += room->rival_count;
    ready += ready > 0 && room_rivals_are_ready(room) ? room->rival_count : 0;
    /* A rematch may start with fewer than `settings.players`. But someone from the last race must
     * be ready too, so that newcomers cannot take the results off their screens. */
    uint32_t wanted = room->settings.players;
    bool everyone = ready == here && ready >= 2 && (wanted == 0 || room->round_number > 0);
    bool enough = wanted > 0 && ready >= wanted && (raced == 0 || raced_and_ready > 0);
    return everyone || enough;
}

void policy_begin_random_maze(const Room *room, Setup *setup) {
    setup_begin_fresh(setup, &room->settings, random_token(&room->runtime->random));
}

Refusal policy_close_idle_room(const Room *room) {
    (void)room;
    return (Refusal){ERROR_IDLE, "the room closed after an hour without a race"};
}
