#include "server/core/events/entry.h"

#include "base/memory.h"
#include "server/core/events/event_room.h"
#include "server/core/matchmaking/hosted.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/members.h"
#include "server/core/room/phases.h"

Refusal entry_check_player(const LiveEvent *live, const Player *player) {
    if (player->is_bot && !live->event.plan.bots)
        return (Refusal){ERROR_NO_BOTS, "this event is not open to bots"};
    if (!player->account && !live->event.closed)
        return (Refusal){ERROR_GUEST, "a guest cannot enter: play under a name of your own"};
    return NO_REFUSAL;
}

Refusal entry_check(const LiveEvent *live, const Player *player, Optional *stage,
                    Problem *problem) {
    const Event *event = &live->event;
    Refusal refusal = entry_check_player(live, player);
    if (refusal.code)
        return refusal;
    const Entrant *entrant = player->account ? event_entrant(event, player->name) : NULL;
    Permission permission =
        event_permits(event, entrant, runtime_date(live->runtime), stage, problem);
    if (permission == MAY_PLAY)
        return NO_REFUSAL;
    return (Refusal){permission == MAY_PLAY_LATER ? ERROR_NOT_YET : ERROR_CANNOT_PLAY,
                     problem->text};
}

/* Leaving a time trial harms nobody else. */
bool entry_is_in_a_race(const Seat *seat) {
    const Room *room = seat ? seat->room : NULL;
    return room && room->phase == PHASE_RACING && !round_mode(room)->is_trial &&
           seat->view.racer != NO_RACER &&
           room->round->game.racers[seat->view.racer].status == RACER_RACING;
}

/* Steps may still be on their way from a game that the player is quitting. They carry that game's
 * round number, so the next room starts from a higher one, and cannot mistake them for its own. */
static uint32_t round_past_stray_steps(const Player *player) {
    const Room *room = player->seat ? player->seat->room : NULL;
    bool is_unfinished =
        room && room->phase != PHASE_RESULTS && room->round_number > 0 && !player->seat->spectating;
    return is_unfinished ? room->round_number + 1 : 0;
}

static Seat *seat_racer(Room *room, Player *player, uint32_t earliest_round) {
    room->round_number = max_u32(room->round_number, earliest_round);
    return members_add(room, player, false, NULL);
}

/* Finds the account's seat in an unfinished game of the event, on any connection. */
static Seat *seat_in(const LiveEvent *live, AccountId account) {
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&live->rooms, &cursor));)
        for (size_t i = 0; !room->is_finished && i < room->seat_count; i++)
            if (room->seats[i]->player->account == account && !room->seats[i]->spectating)
                return room->seats[i];
    return NULL;
}

static Room *room_for(LiveEvent *live, uint32_t stage) {
    size_t cursor = 0;
    bool is_shared = live->event.format->stage_kind != STAGE_MAZE;
    for (Room *room; is_shared && (room = slots_next(&live->rooms, &cursor));)
        if (event_room_of(room)->stage == stage && !room->is_finished && !room->start_accepted &&
            room->racer_count < MAX_RACERS)
            return room;

    return event_room_open(live, stage);
}

static bool check_in(LiveEvent *live, const Player *player, uint32_t stage, Problem *problem) {
    const Event *event = &live->event;
    const Entrant *entrant = event_entrant(event, player->name);
    if (!entrant)
        return live_record(live, (Fact){FACT_ENTERED, .name = player->name}, NULL, problem);
    const Stage *match = &event->stages[stage];
    return event->format->stage_kind != STAGE_MATCH ||
           match->checked_in[match->sides[1] == entrant] ||
           live_record(live, (Fact){FACT_CHECKED_IN, .name = player->name, .stage = some(stage)},
                       NULL, problem);
}

static Refusal play(LiveEvent *live, Player *player, Optional stage, Problem *problem) {
    Seat *held = player->account ? seat_in(live, player->account) : NULL;
    if (held && held->player != player && (held->player->peer || entry_is_in_a_race(held)))
        return (Refusal){ERROR_ALREADY_PLAYING, "you are playing this event on another connection"};
    Refusal refusal = entry_check(live, player, &stage, problem);
    if (refusal.code)
        return refusal;
    if (held && held->player == player && held->room->phase == PHASE_LOBBY) {
        broadcast_snapshot(held);
        return refusal;
    }
    uint32_t round = round_past_stray_steps(player);
    if (held)
        player_leave_room(held->player);
    player_leave_room(player);
    if (!check_in(live, player, stage.value, problem))
        return (Refusal){ERROR_CANNOT_PLAY, problem->text};
    seat_racer(room_for(live, stage.value), player, round);
    return refusal;
}

static Refusal practise(const LiveEvent *live, Player *player) {
    Refusal refusal = rooms_check_capacity(live->table->rooms);
    if (refusal.code)
        return refusal;
    Settings settings = live->event.settings;
    settings.mode = &MODES[MODE_SOLO];
    settings.players = 1;
    uint32_t round = round_past_stray_steps(player);
    player_leave_room(player);
    members_set_ready(
        seat_racer(room_open(live->table->rooms, &settings, &HOSTED_POLICY), player, round), true);
    return refusal;
}

static LiveEvent *event_to_go_to(const EventTable *events, Peer *peer,
                                 const EventRequest *request) {
    if (entry_is_in_a_race(peer->player->seat)) {
        peer_refuse(peer, ERROR_IN_ROOM, "finish your race, or give it up, first");
        return NULL;
    }
    return player_may_restart(peer->player) ? live_find(events, peer, request->event) : NULL;
}

void handle_event_play(EventTable *events, Peer *peer, const Message *message) {
    const EventRequest *request = &message->event_request;
    LiveEvent *live = event_to_go_to(events, peer, request);
    if (!live)
        return;
    Problem problem;
    peer_passes(peer, request->practice.value ? practise(live, peer->player)
                                              : play(live, peer->player, request->stage, &problem));
}

/* With no stage given, it prefers a race to a waiting room, and then the latest stage. */
static Room *room_to_watch(const LiveEvent *live, Optional stage) {
    Room *best = NULL;
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&live->rooms, &cursor));) {
        uint32_t its_stage = event_room_of(room)->stage;
        if (room->is_finished || room->racer_count == 0 || its_stage != value_or(stage, its_stage))
            continue;
        if (!best || (room->phase == best->phase ? its_stage > event_room_of(best)->stage
                                                 : room->phase > best->phase))
            best = room;
    }
    return best;
}

static Refusal watch(const LiveEvent *live, Player *player, Optional stage) {
    if (!live->event.plan.spectator_delay_s.set)
        return (Refusal){ERROR_NO_SPECTATORS,
                         "this event has no spectators, as its mazes are secret"};
    if (player->account && seat_in(live, player->account))
        return (Refusal){ERROR_ALREADY_PLAYING, "you have a game of your own in this event"};
    Room *room = room_to_watch(live, stage);
    if (!room)
        return (Refusal){ERROR_NOT_YET, "there is no game to watch just now"};
    Refusal refusal = room_check_watching(room, player);
    if (refusal.code || (player->seat && player->seat->room == room))
        return refusal.code ? refusal : (Refusal){ERROR_IN_ROOM, "you are watching that game"};
    player_leave_room(player);
    members_add(room, player, true, NULL);
    return refusal;
}

void handle_event_watch(EventTable *events, Peer *peer, const Message *message) {
    const LiveEvent *live = event_to_go_to(events, peer, &message->event_request);
    peer->takes_deltas |= message->event_request.takes_deltas.value;
    if (live)
        peer_passes(peer, watch(live, peer->player, message->event_request.stage));
}
