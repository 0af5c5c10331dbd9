#include "server/core/room/room.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/codec.h"

enum { SEATS_KEPT_FOR_TERMINALS = 200 };

Room *rooms_find(const RoomTable *rooms, const char *typed, RoomCode *code, Problem *problem) {
    if (!room_code_parse(typed, code, problem))
        return NULL;
    problem_set(problem, "there is no room %s: check the code, or it may have closed", code->text);
    return hash_map_get(&rooms->by_code, code->text);
}

Refusal rooms_check_capacity(const RoomTable *rooms) {
    if (rooms->all.count >= rooms->runtime->config.limits.max_rooms)
        return (Refusal){ERROR_TOO_MANY_ROOMS,
                         "the server has all the rooms it can hold: join one"};
    return NO_REFUSAL;
}

Room *room_new(RoomTable *rooms, const Settings *settings) {
    Runtime *runtime = rooms->runtime;
    Room *room = MEM_NEW(Room);
    *room = (Room){
        .runtime = runtime,
        .table = rooms,
        .id = slots_add(&rooms->all, room),
        .settings = *settings,
        .invite = random_token(&runtime->random),
    };
    do
        room->code = rooms->spare_code_count > 0 ? rooms->spare_codes[--rooms->spare_code_count]
                                                 : room_code_draw(&runtime->random);
    while (hash_map_get(&rooms->by_code, room->code.text));
    hash_map_add(&rooms->by_code, room->code.text, room);
    runtime_log(runtime, LOG_DEBUG, "room %u opened; %zu open", (uint32_t)room->id,
                rooms->all.count);
    return room;
}

void room_set_code(Room *room, const char *code) {
    hash_map_remove(&room->table->by_code, room->code.text);
    text_copy(room->code.text, sizeof room->code.text, code);
    hash_map_add(&room->table->by_code, room->code.text, room);
}

void room_changed(Room *room, Urgency urgency) {
    const RoomCallbacks *saver = &room->table->saver;
    room->has_changed = true;
    if (saver->on_changed)
        saver->on_changed(saver->context, room, urgency);
}

static Token hash_password(const Room *room, const char *password) {
    char salted[ROOM_CODE_LENGTH + PASSWORD_MAX_BYTES + 1];
    snprintf(salted, sizeof salted, "%s%s", room->code.text, password);
    return token_from_text(salted);
}

Token room_password_hash(const Room *room) {
    const char *password = room->settings.password;
    Token hash;
    return password[0] == HASHED_PASSWORD_MARK[0] && token_parse(password + 1, &hash)
               ? hash
               : hash_password(room, password);
}

bool room_password_matches(const Room *room, const char *given) {
    return secrets_match(hash_password(room, given).text, room_password_hash(room).text);
}

void room_free(Room *room) {
    RoomTable *rooms = room->table;
    if (rooms->saver.on_closed)
        rooms->saver.on_closed(rooms->saver.context, room);
    rooms->racing -= room->phase == PHASE_RACING;
    runtime_cancel_deadline(room->runtime, &room->return_due);
    runtime_cancel_deadline(room->runtime, &room->phase_ends);
    runtime_cancel_deadline(room->runtime, &room->recount);
    runtime_cancel_deadline(room->runtime, &room->policy_timer);
    while (room->rival_count > 0)
        room_remove_rival(room, 0);
    hash_map_remove(&rooms->by_code, room->code.text);
    slots_remove(&rooms->all, room->id);
    runtime_log(room->runtime, LOG_DEBUG, "room %u closed; %zu open", (uint32_t)room->id,
                rooms->all.count);
    scoreboard_clear(&room->scores);
    free(room->rivals);
    free(room->kicked);
    free(room->seats);
    free(room);
}

Refusal room_check_capacity(const Room *room, bool spectating) {
    if (spectating && room_spectators(room) >= MAX_SPECTATORS)
        return (Refusal){ERROR_ROOM_FULL, "the room already has 2000 spectators"};
    if (!spectating && room_field(room) >= room->settings.mode->most_racers)
        return (Refusal){ERROR_ROOM_FULL,
                         "the room has all the players it takes: you can still watch"};
    return NO_REFUSAL;
}

Refusal room_check_watching(const Room *room, const Player *player) {
    if (player_is_web_spectator(player) &&
        room_spectators(room) >= MAX_SPECTATORS - SEATS_KEPT_FOR_TERMINALS)
        return (Refusal){ERROR_ROOM_FULL, "the room has all the spectators it takes from the web"};
    return room_check_capacity(room, true);
}

Refusal room_check_client(const Player *player, const Mode *mode, Problem *problem) {
    if (player->edition >= mode->edition)
        return NO_REFUSAL;
    problem_set(problem, "the %s need a newer mazerace: %s must update", mode->name, player->name);
    return (Refusal){ERROR_UPDATE_NEEDED, problem->text};
}

uint32_t room_count_racers_here(const Room *room) {
    uint32_t count = 0;
    for (size_t i = 0; i < room->seat_count; i++)
        count += !room->seats[i]->spectating && room->seats[i]->player->peer;
    return count;
}

size_t room_count_players(const Room *room) {
    size_t count = 0;
    for (size_t i = 0; i < room->seat_count; i++)
        count += !player_is_web_spectator(room->seats[i]->player);
    return count;
}

void room_remove_rival(Room *room, uint32_t index) {
    Rival *rival = &room->rivals[index];
    scoreboard_unseat(&room->scores, rival->player);
    free(rival->steps);
    memmove(rival, rival + 1, (--room->rival_count - index) * sizeof(Rival));
}

/* Stand-ins come only to a room that has no other rivals. */
bool room_has_stand_ins(const Room *room) {
    return room->rival_count > 0 && room->rivals[0].for_one_race;
}

void room_remove_stand_ins(Room *room) {
    while (room_has_stand_ins(room))
        room_remove_rival(room, 0);
    room->ghost_maze = (MazeId){0};
}

void room_remember_kick(Room *room, const Player *player) {
    Kicked kicked = {player->number, player->account};
    if (player->peer && address_is_limited(player->peer->usage))
        kicked.remote = player->peer->usage->remote;
    if (!room->kicked)
        room->kicked = mem_array(KICKS_REMEMBERED, sizeof(Kicked));
    room->kicked[room->kick_count++ % KICKS_REMEMBERED] = kicked;
}

bool room_has_kicked(const Room *room, const Player *player) {
    for (uint32_t i = 0; i < min_u32(room->kick_count, KICKS_REMEMBERED); i++) {
        const Kicked *kicked = &room->kicked[i];
        bool same_address = kicked->remote.address[0] &&
                            strcmp(kicked->remote.address, peer_address(player->peer)) == 0;
        if (kicked->player == player->number ||
            (player->account ? kicked->account == player->account : same_address))
            return true;
    }
    return false;
}

void seat_send_encoded(const Seat *seat, const Buffer *encoded) {
    if (seat->feed && seat->player->peer)
        feed_send(seat->feed, encoded);
    else
        peer_send_encoded(seat->player->peer, (Blob){encoded->bytes, encoded->length});
}

void seat_send(const Seat *seat, const Message *message) {
    if (!seat->feed) {
        peer_send(seat->player->peer, message);
        return;
    }
    Buffer encoded = {0};
    message_encode_renamed(message, &seat->room->runtime->renames, &encoded);
    seat_send_encoded(seat, &encoded);
    buffer_free(&encoded);
}

void seat_free(Seat *seat, ErrorCode code, const char *sentence) {
    Player *player = seat->player;
    peer_send(player->peer, &(Message){MSG_LEFT, .notice = {ERROR_NAMES[code], sentence}});
    peer_retry_held(player->peer);
    if (player->peer)
        delta_writer_free(&player->peer->deltas);
    scoreboard_unseat(&seat->room->scores, player->number);
    feed_free(seat->feed);
    view_free(&seat->view);
    free(seat);
    player->seat = NULL;
    player->table->online_version += !player_is_web_spectator(player);
    player_free_if_gone(player);
}
