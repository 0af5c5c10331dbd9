#include "server/core/room/members.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "game/letters.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/outage.h"
#include "server/core/room/phases.h"
#include "server/core/room/roles.h"

enum { RECOUNT_AFTER_MS = 1000 };

/* Gives a new racer the name's initial, if no other racer has it, and the first free colour. */
static void choose_look(const Room *room, const char *name, char *letter, uint32_t *colour) {
    LetterSet letters = {0};
    bool colour_taken[MAX_RACERS] = {0};
    for (size_t i = 0; i < room->seat_count; i++) {
        const Seat *other = room->seats[i];
        if (other->letter != letter && !other->spectating)
            letters.has[(uint8_t)other->letter[0]] = colour_taken[other->colour] = true;
    }
    for (uint32_t i = 0; i < room->rival_count; i++)
        letters.has[(uint8_t)room->rivals[i].letter[0]] = colour_taken[room->rivals[i].colour] =
            true;
    *letter = letter_take(&letters, name);
    for (*colour = 0; colour_taken[*colour];)
        ++*colour;
}

static bool has_name(const Room *room, const char *name) {
    bool found = false;
    for (size_t i = 0; i < room->seat_count; i++)
        found |= !room->seats[i]->spectating && strcmp(room->seats[i]->player->name, name) == 0;
    for (uint32_t i = 0; i < room->rival_count; i++)
        found |= strcmp(room->rivals[i].name, name) == 0;
    return found;
}

void members_add_rival(Room *room, PlayerTable *players, Rival rival) {
    if (!rival_is_ghost(&rival)) {
        text_copy(rival.name, sizeof rival.name, profile_bot_name(rival.profile));
        for (uint32_t number = 2; has_name(room, rival.name); number++)
            name_with_number(profile_bot_name(rival.profile), number, rival.name);
    }
    rival.player = ++players->last_number;
    choose_look(room, rival.name, rival.letter, &rival.colour);
    room->rivals = mem_grow(room->rivals, room->rival_count, &room->rival_capacity, sizeof(Rival));
    room->rivals[room->rival_count++] = rival;
}

typedef enum { CANNOT_HOST, AWAY, BOT_HERE, PERSON_HERE } HostFitness;

static HostFitness fitness_to_host(const Seat *seat) {
    if (seat->spectating)
        return CANNOT_HOST;
    if (!seat->player->peer)
        return AWAY;
    return seat->player->is_bot ? BOT_HERE : PERSON_HERE;
}

/* A host who is here keeps the role. A host who is away loses it only to a person who is here. */
static void choose_host(Room *room) {
    if (!room->policy->has_host ||
        (room->host && (room->host->player->peer || room->host->clock.awaited_at_lead.set)))
        return;
    HostFitness best = room->host ? BOT_HERE : CANNOT_HOST;
    for (size_t i = 0; i < room->seat_count; i++) {
        if (fitness_to_host(room->seats[i]) > best) {
            room->host = room->seats[i];
            best = fitness_to_host(room->host);
        }
    }
}

void members_racers_changed(Room *room) {
    if (room->racer_count == 0) /* The next racer must not inherit a set. */
        room->average = (Average){0};
    choose_host(room);
    broadcast_room(room);
    outage_follow_racers(room);
    phases_consider_start(room);
}

static void send_recount(void *room) {
    broadcast_room(room);
}

static void members_changed(Room *room, bool only_spectators) {
    room_changed(room, SAVE_LATER);
    if (!only_spectators) {
        members_racers_changed(room);
    } else if (!deadline_is_set(&room->recount)) {
        room->recount = (Deadline){.expire = send_recount, .owner = room};
        runtime_set_deadline(room->runtime, &room->recount, RECOUNT_AFTER_MS);
    }
}

/* Spectators come and go in crowds, so only racers are noted. */
static void note_racer(const Seat *seat, const char *did) {
    if (seat->spectating)
        return;
    char text[NAME_SIZE + 32];
    snprintf(text, sizeof text, "%s %s.", seat->player->name, did);
    broadcast_to_others(seat, &(Message){MSG_NOTE, .say = {text}});
}

/* After a client has crashed, its owner may be back before the old seat has timed out. */
static void give_back_score(Room *room, const Player *player) {
    for (size_t i = 0; player->account && i < room->seat_count; i++) {
        const Player *other = room->seats[i]->player;
        if (other->account == player->account && !other->peer)
            scoreboard_unseat(&room->scores, other->number);
    }
    scoreboard_seat(&room->scores, player->number, player->name);
}

Seat *members_seat(Room *room, Player *player, bool spectating) {
    Seat *seat = MEM_NEW(Seat);
    *seat = (Seat){room, player, .spectating = spectating, .view.racer = NO_RACER};
    room->seats = mem_grow(room->seats, room->seat_count, &room->seat_capacity, sizeof(Seat *));
    room->seats[room->seat_count++] = seat;
    room->racer_count += !spectating;
    player->seat = seat;
    if (spectating && room->spectator_delay_ms > 0)
        seat->feed = feed_new(player, room->spectator_delay_ms, &room->table->delayed_bytes);
    return seat;
}

Seat *members_add(Room *room, Player *player, bool spectating, const char *role) {
    Seat *seat = members_seat(room, player, spectating);
    player->table->online_version += !player_is_web_spectator(player);
    player_restart_heartbeat(player);
    if (!player_is_web_spectator(player))
        give_back_score(room, player);

    if (!spectating) {
        choose_look(room, player->name, seat->letter, &seat->colour);
        roles_give(seat, role);
        choose_host(room);
    }
    if (room->round)
        view_init(&seat->view, &room->round->game, NO_RACER);
    broadcast_snapshot(seat);
    note_racer(seat, "joined");
    members_changed(room, spectating);
    return seat;
}

void members_remove_web_spectators(Room *room, ErrorCode code, const char *sentence) {
    for (size_t i = room->seat_count; i-- > 0;)
        if (player_is_web_spectator(room->seats[i]->player))
            members_remove(room->seats[i], code, sentence);
}

void members_remove(Seat *seat, ErrorCode code, const char *sentence) {
    Room *room = seat->room;
    uint32_t racer = seat->view.racer;
    for (size_t i = room->seat_count; seat->player->number && i-- > 0;)
        if (room->seats[i]->follows == seat->player->number)
            members_remove(room->seats[i], ERROR_MOVED, "the player has left this room");
    if (!room->policy->stays_open_for_spectators && !player_is_web_spectator(seat->player) &&
        room_count_players(room) == 1)
        members_remove_web_spectators(room, ERROR_CLOSED, "everyone has left the room");
    if (room->seat_count == 1) {
        if (racer != NO_RACER)
            round_apply(room, INPUT_LEAVE, racer);
        room_close(room, code, sentence);
        return;
    }
    size_t index = 0;
    while (room->seats[index] != seat)
        index++;
    memmove(room->seats + index, room->seats + index + 1,
            (--room->seat_count - index) * sizeof(Seat *));
    room->racer_count -= !seat->spectating;

    bool only_spectators = seat->spectating && seat != room->host;
    if (seat == room->host)
        room->host = NULL;
    note_racer(seat, code == ERROR_KICKED ? "was removed" : "left");
    round_stop_seat(seat);
    seat_free(seat, code, sentence);
    choose_host(room);
    if (racer != NO_RACER && room->phase == PHASE_RACING)
        phases_stop_racer(room, INPUT_LEAVE, racer);
    members_changed(room, only_spectators);
}

void members_set_role(Seat *seat, bool spectating, const char *role) {
    Room *room = seat->room;
    bool was_spectating = seat->spectating;
    room->racer_count = room->racer_count + was_spectating - spectating;
    seat->spectating = spectating;
    seat->ready = false; /* Changing roles must not hurry anyone into a game. */
    if (was_spectating && !spectating)
        choose_look(room, seat->player->name, seat->letter, &seat->colour);
    if (!spectating)
        roles_give(seat, role);
    members_racers_changed(room);
}

void members_set_ready(Seat *seat, bool ready) {
    if (seat->ready == ready)
        return;
    seat->ready = ready;
    members_racers_changed(seat->room);
}

static const char *room_code_of(const Seat *seat) {
    return seat->room->code.text;
}

/* A server that hands over drops everyone, and that must move no host and pause no game. */
static void presence_changed(Seat *seat) {
    if (seat->room->runtime->is_stopping)
        return;
    phases_follow_presence(seat->room);
    if (!seat->spectating || seat == seat->room->host)
        members_racers_changed(seat->room);
}

static void on_resumed(Seat *seat) {
    outage_note_return(seat);
    feed_restart(seat->feed);
    broadcast_snapshot(seat);
    presence_changed(seat);
}

const SeatCallbacks SEAT_CALLBACKS = {room_code_of, presence_changed, on_resumed, members_remove};
