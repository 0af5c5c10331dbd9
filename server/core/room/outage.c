#include "server/core/room/outage.h"

#include "server/core/room/broadcast.h"
#include "server/core/room/phases.h"
#include "server/core/room/round.h"

static bool is_under_way(const Room *room) {
    return room->phase == PHASE_RACING && !game_is_over(&room->round->game);
}

static bool is_running(const Seat *seat) {
    return is_under_way(seat->room) && seat->view.racer != NO_RACER &&
           seat->room->round->game.racers[seat->view.racer].status == RACER_RACING;
}

/* In fog and in co-op, a racer needs the server's answers to go on. Over ssh, their client is on
 * the server's machine. */
static bool needs_server(const Seat *seat) {
    const Game *game = &seat->room->round->game;
    return game->rules.fog || game->mode->has_roles || player_is_over_ssh(seat->player);
}

/* The outage has just ended. */
static void owe(Seat *seat, uint32_t span_ms) {
    SeatClock *clock = &seat->clock;
    clock->owed_until = round_elapsed_for(seat);
    if (clock->owed_ms == 0)
        clock->owed_from = clock->owed_until - min_u32(span_ms, clock->owed_until);
    clock->owed_ms += span_ms;
}

void outage_note_stall(Room *room, uint32_t span_ms) {
    if (!is_under_way(room) || room->round->game.paused)
        return;
    Round *round = room->round;
    if (!round->is_held) {
        round->began_at += span_ms;
        span_ms = min_u32(span_ms, LONGEST_LEAD_MS - min_u32(round->lead_ms, LONGEST_LEAD_MS));
        round->lead_ms += span_ms;
    }
    round->outage_ms += span_ms;
    for (size_t i = 0; i < room->seat_count; i++) {
        Seat *seat = room->seats[i];
        /* A spectator's clock is the round's, so all of it is off theirs. */
        if (!seat->clock.awaited_at_lead.set &&
            (seat->view.racer == NO_RACER || needs_server(seat)))
            owe(seat, span_ms);
        broadcast_outage(seat);
    }
    room_changed(room, SAVE_NOW);
}

void outage_note_return(Seat *seat) {
    Optional lead_before = seat->clock.awaited_at_lead;
    seat->clock.awaited_at_lead = (Optional){0};
    if (lead_before.set && is_running(seat) &&
        (needs_server(seat) || !seat->player->peer->keeps_steps))
        owe(seat, round_lead(seat->room) - lead_before.value);
}

/* Once a game is under way, only those who are still running matter to it. */
static bool awaits_anyone(const Room *room) {
    for (size_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = room->seats[i];
        if (seat->clock.awaited_at_lead.set &&
            (is_under_way(room) ? is_running(seat) : !seat->spectating))
            return true;
    }
    return false;
}

static void stop_waiting(Room *room) {
    Round *round = room->round;
    runtime_cancel_deadline(room->runtime, &room->return_due);
    if (round && round->is_held) {
        round->lead_ms = round_lead(room);
        round->began_at += room->runtime->now - round->stopped_at;
        round->is_held = false;
        /* A spectator who came back before the racers has a clock that did not wait for them. */
        for (size_t i = 0; i < room->seat_count; i++)
            if (room->seats[i]->view.racer == NO_RACER && room->seats[i]->player->peer)
                round->presenter->start(room->seats[i]);
        room_changed(room, SAVE_NOW);
    }
    phases_reschedule(room);
    if (room->starts_on_return && room_count_racers_here(room) > 0)
        phases_start(room);
    room->starts_on_return = false;
}

/* The steps that the last racer sends again take one more round trip, so the clock waits for it. */
void outage_follow_racers(Room *room) {
    if (!deadline_is_set(&room->return_due) || awaits_anyone(room))
        return;
    if (!is_under_way(room) || !room->round->is_held)
        stop_waiting(room);
    else if (room->return_due.due > room->runtime->now + FAIR_PING_MS)
        runtime_set_deadline(room->runtime, &room->return_due, FAIR_PING_MS);
}

/* Returns false if the room has closed. */
static bool give_back(Room *room) {
    room->round->is_void = true;
    return !room->policy->on_void || room->policy->on_void(room);
}

void outage_void_game(Room *room) {
    if (!is_under_way(room) || !give_back(room))
        return;
    stop_waiting(room);
    phases_stop_racer(room, INPUT_CANCEL, 0);
}

/* Other racers finish their game. Those who did not come back then lose their seats as usual. */
static void on_return_overdue(void *owner) {
    Room *room = owner;
    bool lacks_racer = is_under_way(room) && awaits_anyone(room);
    if (lacks_racer && room->round->game.mode->is_trial) {
        outage_void_game(room);
    } else if (!lacks_racer || give_back(room)) {
        stop_waiting(room);
        phases_consider_start(room);
    }
}

void outage_await_racers(Room *room) {
    room->return_due = (Deadline){.expire = on_return_overdue, .owner = room};
    runtime_set_deadline(room->runtime, &room->return_due, room->runtime->config.grace_ms);
    outage_follow_racers(room);
}
