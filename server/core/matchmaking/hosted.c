#include "server/core/matchmaking/hosted.h"

#include "server/core/matchmaking/daily.h"
#include "server/core/records/saving.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/match.h"
#include "server/core/room/members.h"
#include "server/core/room/phases.h"
#include "server/core/room/roles.h"
#include "server/core/session/limits.h"

const RoomPolicy HOSTED_POLICY = {
    .name = "hosted",
    .has_host = true,
    .is_ready = policy_enough_are_ready,
    .begin_maze = policy_begin_random_maze,
    .save = saving_save_game,
    .check_lobby_timeout = policy_close_idle_room,
};

/* The daily maze is a setting, which a host can switch on and off between games. */
static void choose_policy(Room *room) {
    room->policy = room->settings.daily ? &DAILY_POLICY : room->opened_with;
}

Room *hosted_open_unchecked(RoomTable *rooms, const Settings *settings, const RoomPolicy *policy) {
    Room *room = room_open(rooms, settings, policy);
    choose_policy(room);
    return room;
}

Room *hosted_open_room(RoomTable *rooms, Peer *peer, const SettingsPatch *patch,
                       const RoomPolicy *policy) {
    Settings settings;
    Problem problem;
    if (!settings_create(&settings, patch, &problem)) {
        peer_refuse(peer, ERROR_BAD_SETTINGS, problem.text);
        return NULL;
    }
    if (!peer_passes(peer, room_check_client(peer->player, settings.mode, &problem)) ||
        !peer_passes(peer, rooms_check_capacity(rooms)) ||
        !limits_allow_or_refuse(peer, ALLOW_ROOMS, "new rooms"))
        return NULL;
    return hosted_open_unchecked(rooms, &settings, policy);
}

void handle_create(RoomTable *rooms, Peer *peer, const Message *message) {
    Room *room = hosted_open_room(rooms, peer, &message->settings, &HOSTED_POLICY);
    if (room)
        members_add(room, peer->player, false, message->settings.role);
}

static bool settings_fit(const Room *room, const Settings *settings, Problem *problem) {
    if (room->racer_count > settings->mode->most_racers)
        return problem_set(problem, "%s: the others must watch or leave first",
                           settings->mode->size_in_words);
    if (settings_have_rivals(settings) && !rivals_fit(room->rival_count, settings, problem))
        return false;
    return !settings->daily || room_count_players(room) <= 1 ||
           problem_set(problem, "the daily maze is played alone: the others must leave first");
}

/* People were ready for the old game, and must agree to the new one. Bots play anything. */
static void announce_change(Room *room, const Settings *before) {
    Buffer changes = {0}, text = {0};
    if (settings_describe_change(before, &room->settings, &changes)) {
        phases_hold_match(room);
        room->average = (Average){0};
        for (size_t i = 0; i < room->seat_count; i++)
            room->seats[i]->ready &= room->seats[i]->player->is_bot;
    }
    if (settings_first_to(before) != settings_first_to(&room->settings))
        match_reset(room);
    buffer_printf(&text, "the host changed the settings: %s", buffer_text(&changes));
    if (changes.length > 0)
        broadcast_to_others(room->host,
                            &(Message){MSG_NOTICE, .notice = {ERROR_NAMES[ERROR_SETTINGS_CHANGED],
                                                              buffer_text(&text)}});
    buffer_free(&changes);
    buffer_free(&text);
}

void handle_configure(Peer *peer, const Message *message) {
    Room *room = peer->player->seat->room;
    Problem problem;
    Settings before = room->settings, changed = before;
    if (!settings_apply(&changed, &message->settings, &problem) ||
        !settings_fit(room, &changed, &problem)) {
        peer_refuse(peer, ERROR_BAD_SETTINGS, problem.text);
        return;
    }
    for (size_t i = 0; i < room->seat_count; i++)
        if (!peer_passes(peer, room_check_client(room->seats[i]->player, changed.mode, &problem)))
            return;
    room->settings = changed;
    while (room->rival_count > 0 && !settings_have_rivals(&changed))
        room_remove_rival(room, 0);
    choose_policy(room);
    if (changed.is_private || room_is_locked(room) || policy_check_join(room, true).code)
        members_remove_web_spectators(room, ERROR_PRIVATE, "the room is no longer public");
    roles_deal(room);
    announce_change(room, &before);
    broadcast_room(room);
    phases_consider_start(room);
}
