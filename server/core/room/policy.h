/* What differs from one kind of room to another. Room code calls the policy, and never asks which
 * kind of room it has. The policies are in matchmaking/ and in events/event_room.c. */
#pragma once

#include "game/setup.h"
#include "server/core/room/room.h"

/* The members are in the order of a room's life. Those marked optional may be NULL. */
typedef struct RoomPolicy {
    const char *name; /* as a saved room has it */
    bool has_host;    /* One racer may change the settings, start games and kick. */
    bool is_rated;
    bool enters_absent_racers;      /* A racer who has dropped out is still entered at go. */
    bool stays_open_for_spectators; /* Otherwise web spectators alone do not keep the room open. */

    /* Optional. Says who may not come in by the room's code. */
    Refusal (*check_join)(const Room *room, bool spectating);
    /* Optional. Says which requests a member may not make. */
    Refusal (*check_request)(const Seat *seat, MessageType type);
    /* Optional. Fills in the `event` field of the `room` message, which points into `title`. */
    RoomEvent (*describe_event)(const Room *room, StageName *title);

    /* Whether the next game starts now. It is asked between games, whenever the racers change. */
    bool (*is_ready)(const Room *room);
    /* Optional. Runs in any phase, after the racers have changed or a game has ended. It must not
     * close the room. */
    void (*on_change)(Room *room);
    /* Chooses the next maze. A worker thread then makes it. */
    void (*begin_maze)(const Room *room, Setup *setup);
    /* Optional. Runs when the countdown ends. Returning false calls the game off. Otherwise go
     * waits for phases_end_countdown, or for STORE_TIMEOUT_MS. */
    bool (*before_go)(Room *room, Problem *problem);
    /* Optional. Adjusts the new round, before anyone is told of it. */
    void (*on_go)(Room *room);
    /* Optional. A start was called off before go. */
    void (*on_called_off)(Room *room);

    /* Sends a game that is over to the store, and calls phases_saved with the answer. Returns
     * false, with the reason, for a game that is not to be saved. */
    bool (*save)(Room *room, Problem *why_not);

    /* Optional. The server's trouble has cut the game short, so whatever it cost is to be given
     * back. Returns false if that has closed the room. */
    bool (*on_void)(Room *room);

    /* Runs when the wait in the lobby is over. A refusal closes the room with that reason. */
    Refusal (*check_lobby_timeout)(const Room *room);
    /* Optional. Frees the room's `policy_data`. */
    void (*on_close)(Room *room);
} RoomPolicy;

/* The usual choices, for policies to share. */
bool policy_enough_are_ready(const Room *room);
void policy_begin_random_maze(const Room *room, Setup *setup);
Refusal policy_close_idle_room(const Room *room);

static inline Refusal policy_check_join(const Room *room, bool spectating) {
    return room->policy->check_join ? room->policy->check_join(room, spectating) : NO_REFUSAL;
}
