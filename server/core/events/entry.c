#include "server/core/events/entry.h"

#include "base/memory.h"
#include "server/core/events/fixtures.h"
#include "server/core/fanout.h"
#include "server/core/peer.h"
#include "server/core/phases.h"
#include "server/core/player.h"
#include "server/core/room.h"
#include "server/core/web_spectators.h"

Refusal entry_objection(const LiveEvent *live, const Player *player, Optional *stage,
                        Problem *problem) {
    const Event *event = &live->event;
    if (player->is_bot && !event->plan.bots)
        return (Refusal){ERROR_NO_BOTS, "this event is not open to bots"};
    const Entrant *entrant = player->account ? event_entrant(event, player->name) : NULL;
    Permission permission =
        event_permits(event, entrant, server_date(live->server), stage, problem);
    if (!player->account && !event->closed)
        return (Refusal){ERROR_GUEST,
                         "a guest cannot enter: play under a name of your own, with --name"};
    if (permission == MAY_PLAY)
        return NO_REFUSAL;
    return (Refusal){permission == MAY_PLAY_LATER ? ERROR_NOT_YET : ERROR_CANNOT_PLAY,
                     problem->text};
}

/* Leaving a time trial harms nobody else. */
static bool is_in_a_race(const Seat *seat) {
    const Room *room = seat ? seat->room : NULL;
    return room && room->phase == PHASE_RACING && !room_mode(room)->is_trial &&
           seat->view.racer != NO_RACER &&
           room->round->game.racers[seat->view.racer].status == RACER_RACING;
}

static void leave_room(Player *player) {
    if (player->seat)
        room_remove(player->seat, ERROR_LEFT, "you left the room");
}

/* Steps that are still on their way from a game that the player quits carry its round. With later
 * rounds in the next room, they cannot be taken for steps there. Returns the earliest safe one. */
static uint32_t round_past_stray_steps(const Player *player) {
    const Room *room = player->seat ? player->seat->room : NULL;
    bool is_unfinished =
        room && room->phase != PHASE_RESULTS && room->round_number > 0 && !player->seat->spectating;
    return is_unfinished ? room->round_number + 1 : 0;
}

static Seat *seat_racer(Room *room, Player *player, uint32_t earliest_round) {
    room->round_number = max_u32(room->round_number, earliest_round);
    return room_admit(room, player, false, NULL);
}

/* This account's seat in a game of the event that is still to end, on any connection. */
static Seat *seat_in(const LiveEvent *live, AccountId account) {
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&live->rooms, &cursor));)
        for (size_t i = 0; !room->fixture->is_spent && i < room->seat_count; i++)
            if (room->seats[i]->player->account == account && !room->seats[i]->spectating)
                return room->seats[i];
    return NULL;
}

static Room *room_for(LiveEvent *live, uint32_t stage) {
    size_t cursor = 0;
    bool is_shared = live->event.plan.format != EVENT_TIME_ATTACK;
    for (Room *room; is_shared && (room = slots_next(&live->rooms, &cursor));)
        if (room->fixture->stage == stage && !room->fixture->is_spent && !room->fixture->began &&
            room->racer_count < MAX_RACERS)
            return room;

    /* The organiser's limits bound these, so other people's rooms cannot crowd them out. */
    Room *room = room_open(live->server, &live->event.settings);
    room->fixture = MEM_NEW(Fixture);
    *room->fixture = (Fixture){live, slots_add(&live->rooms, room), stage};
    return room;
}

static bool sign_up(LiveEvent *live, const Player *player, uint32_t stage, Problem *problem) {
    const Event *event = &live->event;
    const Entrant *entrant = event_entrant(event, player->name);
    if (!entrant)
        return live_record(live, (Fact){FACT_ENTERED, .name = player->name}, NULL, problem);
    const Stage *match = &event->stages[stage];
    return event->plan.format != EVENT_KNOCKOUT || match->checked_in[match->sides[1] == entrant] ||
           live_record(live, (Fact){FACT_CHECKED_IN, .name = player->name, .stage = some(stage)},
                       NULL, problem);
}

static Refusal play(LiveEvent *live, Player *player, Optional stage, Problem *problem) {
    Seat *held = player->account ? seat_in(live, player->account) : NULL;
    if (held && held->player != player && (held->player->peer || is_in_a_race(held)))
        return (Refusal){ERROR_ALREADY_PLAYING, "you are playing this event on another connection"};
    Refusal objection = entry_objection(live, player, &stage, problem);
    if (objection.code)
        return objection;
    if (held && held->player == player && held->room->phase == PHASE_LOBBY) {
        fanout_snapshot(held);
        return objection;
    }
    uint32_t round = round_past_stray_steps(player);
    if (held)
        room_remove(held, ERROR_LEFT, "you left the room");
    leave_room(player);
    if (!sign_up(live, player, stage.value, problem))
        return (Refusal){ERROR_CANNOT_PLAY, problem->text};
    seat_racer(room_for(live, stage.value), player, round);
    return objection;
}

static Refusal practise(const LiveEvent *live, Player *player) {
    Refusal objection = room_objection_to_opening(live->server);
    if (objection.code)
        return objection;
    Settings settings = live->event.settings;
    settings.mode = &MODES[MODE_SOLO];
    settings.players = 1;
    uint32_t round = round_past_stray_steps(player);
    leave_room(player);
    room_set_ready(seat_racer(room_open(live->server, &settings), player, round), true);
    return objection;
}

static LiveEvent *event_to_go_to(Peer *peer, const EventRequest *request) {
    if (is_in_a_race(peer->player->seat)) {
        peer_refuse(peer, ERROR_IN_ROOM, "finish your race, or give it up, first");
        return NULL;
    }
    return player_may_restart(peer) ? live_find(peer, request->event) : NULL;
}

void handle_event_play(Peer *peer, const Message *message) {
    const EventRequest *request = &message->about;
    LiveEvent *live = event_to_go_to(peer, request);
    if (!live)
        return;
    Problem problem;
    Refusal objection = request->practice.value
                            ? practise(live, peer->player)
                            : play(live, peer->player, request->stage, &problem);
    if (objection.code)
        peer_refuse(peer, objection.code, objection.message);
}

/* Without a stage, the latest, and a race before a wait. */
static Room *room_to_watch(const LiveEvent *live, Optional stage) {
    Room *best = NULL;
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&live->rooms, &cursor));) {
        const Fixture *fixture = room->fixture;
        if (fixture->is_spent || room->racer_count == 0 ||
            fixture->stage != value_or(stage, fixture->stage))
            continue;
        if (!best || (room->phase == best->phase ? fixture->stage > best->fixture->stage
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
    Refusal objection = web_spectators_objection_to_watching(room, player);
    if (objection.code || (player->seat && player->seat->room == room))
        return objection.code ? objection : (Refusal){ERROR_IN_ROOM, "you are watching that game"};
    leave_room(player);
    room_admit(room, player, true, NULL);
    return objection;
}

void handle_event_watch(Peer *peer, const Message *message) {
    const LiveEvent *live = event_to_go_to(peer, &message->about);
    Refusal objection = live ? watch(live, peer->player, message->about.stage) : NO_REFUSAL;
    if (objection.code)
        peer_refuse(peer, objection.code, objection.message);
}
