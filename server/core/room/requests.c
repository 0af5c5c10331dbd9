#include "server/core/room/requests.h"

#include <string.h>

#include "server/core/room/broadcast.h"
#include "server/core/room/members.h"
#include "server/core/room/phases.h"
#include "server/core/room/roles.h"
#include "server/core/session/limits.h"

static Room *room_of(const Peer *peer) {
    return peer->player->seat->room;
}

void handle_leave(Peer *peer, const Message *message) {
    (void)message;
    player_leave_room(peer->player);
}

void handle_say(Peer *peer, const Message *message) {
    Player *player = peer->player;
    const char *text = message->say.text;
    RateLimit limit = peer->runtime->config.limits.chat;
    if (!player_may_chat(player, text))
        return;
    if (player->seat->spectating &&
        !rate_allows(&room_of(peer)->spectators_chat, limit, peer->runtime->now))
        limits_refuse(peer, ERROR_TOO_MUCH_CHAT, "lines from all of a room's spectators", limit);
    else
        broadcast(room_of(peer),
                  &(Message){MSG_CHAT, .chat = {player->number, player->name, text}});
}

void handle_role(Peer *peer, const Message *message) {
    Seat *seat = peer->player->seat;
    const Role *wanted = &message->role;
    bool changes_seat = seat->spectating != wanted->spectate;
    Problem problem;
    Refusal refusal = changes_seat ? room_check_capacity(seat->room, wanted->spectate) : NO_REFUSAL;
    if (!refusal.code)
        refusal = roles_check(seat->room, wanted->role, &problem);
    /* A racer who is already seated may take the partner's role. That is how they swap. */
    if (refusal.code && (changes_seat || refusal.code != ERROR_ROLE_TAKEN))
        peer_refuse(peer, refusal.code, refusal.message);
    else if (changes_seat || wanted->role)
        members_set_role(seat, wanted->spectate, wanted->role);
}

void handle_ready(Peer *peer, const Message *message) {
    Seat *seat = peer->player->seat;
    /* A racer's `ready` that arrives after go was meant for this race, not for the rematch. */
    if (seat->room->phase != PHASE_RACING || seat->view.racer == NO_RACER)
        members_set_ready(seat, message->ready.ready);
}

void handle_forfeit(Peer *peer, const Message *message) {
    (void)message;
    uint32_t racer = peer->player->seat->view.racer;
    if (racer == NO_RACER || !phases_stop_racer(room_of(peer), INPUT_FORFEIT, racer))
        peer_refuse(peer, ERROR_NOT_RACING, "you are not running in this race");
}

void handle_restart(Peer *peer, const Message *message) {
    (void)message;
    Room *room = room_of(peer);
    if (!room->settings.mode->is_trial)
        peer_refuse(peer, ERROR_NOT_A_TRIAL, "only a time trial can be restarted");
    else if (player_may_restart(peer->player))
        phases_restart(room);
}

void handle_start(Peer *peer, const Message *message) {
    (void)message;
    const Mode *mode = room_of(peer)->settings.mode;
    if (room_field(room_of(peer)) < mode->fewest_racers)
        peer_refuse(peer, ERROR_NO_RACERS,
                    mode->has_roles ? "co-op needs two: invite a partner, or add a bot"
                                    : "there is nobody to race");
    else
        phases_start(room_of(peer));
}

void handle_cancel(Peer *peer, const Message *message) {
    (void)message;
    phases_cancel(room_of(peer));
}

void handle_add_bot(Peer *peer, const Message *message) {
    Room *room = room_of(peer);
    Rival bot = {0};
    Problem problem;
    if (!settings_have_rivals(&room->settings)) {
        peer_refuse(peer, ERROR_BAD_SETTINGS, "the server's bots play only the mode race");
    } else if (!profile_named(&bot.profile, message->add_bot.strategy, message->add_bot.skill,
                              &problem) ||
               !rivals_fit(room->rival_count + 1, &room->settings, &problem)) {
        peer_refuse(peer, ERROR_BAD_SETTINGS, problem.text);
    } else if (peer_passes(peer, room_check_capacity(room, false))) {
        members_add_rival(room, peer->player->table, bot);
        members_racers_changed(room);
    }
}

static void kick_rival(Peer *peer, uint32_t index) {
    Room *room = room_of(peer);
    if (room->phase != PHASE_LOBBY && room->phase != PHASE_RESULTS) {
        peer_refuse(peer, ERROR_OUT_OF_TURN, "the server's bots can be removed only between races");
        return;
    }
    room_remove_rival(room, index);
    members_racers_changed(room);
}

void handle_kick(Peer *peer, const Message *message) {
    Room *room = room_of(peer);
    for (uint32_t i = 0; i < room->rival_count; i++) {
        if (room->rivals[i].player == message->kick.player) {
            kick_rival(peer, i);
            return;
        }
    }
    for (size_t i = 0; i < room->seat_count; i++) {
        if (room->seats[i]->player->number == message->kick.player &&
            room->seats[i] != room->host && !player_is_web_spectator(room->seats[i]->player)) {
            room_remember_kick(room, room->seats[i]->player);
            members_remove(room->seats[i], ERROR_KICKED, "the host removed you from the room");
            return;
        }
    }
    peer_refuse(peer, ERROR_NO_SUCH_PLAYER, "there is no such other player in the room");
}
