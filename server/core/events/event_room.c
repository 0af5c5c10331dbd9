#include "server/core/events/event_room.h"

#include "base/memory.h"
#include "maze/id.h"
#include "server/core/records/saving.h"
#include "server/core/room/maze_job.h"
#include "server/core/room/phases.h"

static Refusal check_join(const Room *room, bool spectating) {
    (void)room;
    (void)spectating;
    return (Refusal){ERROR_EVENT_ROOM, "that room is an event's: play or watch from the event"};
}

static Refusal check_request(const Seat *seat, MessageType type) {
    if (type == MSG_ROLE || type == MSG_RESTART)
        return (Refusal){ERROR_EVENT_ROOM, "an event's room is for one game: go on from the event"};
    if (type == MSG_SAY && seat->spectating)
        return (Refusal){ERROR_SPECTATOR, "an event's racers hear nothing from spectators"};
    return NO_REFUSAL;
}

static RoomEvent describe_event(const Room *room, StageName *title) {
    const EventRoom *own = room->policy_data;
    const Event *event = &own->live->event;
    *title = event_stage_name(event, own->stage);
    return (RoomEvent){
        .id = own->live->id.text,
        .name = event->plan.name,
        .format = event->plan.format,
        .stage = own->stage,
        .title = title->text,
        .due = {event->format->stage_kind != STAGE_MAZE && !room->start_accepted,
                event->stages[own->stage].due},
        .spectator_delay_s = event->plan.spectator_delay_s,
    };
}

static bool is_ready(const Room *room) {
    static const uint32_t NEEDED[STAGE_KINDS] = {
        [STAGE_MAZE] = 1, [STAGE_HEAT] = UINT32_MAX, [STAGE_MATCH] = 2};
    const EventRoom *own = room->policy_data;
    uint32_t here = room_count_racers_here(room);
    return !room->is_finished && here >= NEEDED[own->live->event.format->stage_kind];
}

static uint32_t list_racers(const Room *room, FactRacer racers[MAX_RACERS]) {
    uint32_t count = 0;
    for (size_t i = 0; i < room->seat_count; i++)
        if (!room->seats[i]->spectating)
            racers[count++] = (FactRacer){room->seats[i]->player->name};
    return count;
}

static void begin_maze(const Room *room, Setup *setup) {
    const EventRoom *own = room->policy_data;
    const Event *event = &own->live->event;
    FactRacer racers[MAX_RACERS];
    const char *name = list_racers(room, racers) > 0 ? racers[0].name : NULL;
    event_begin_maze(event, own->live->secret.text, own->stage, event_entrant(event, name), setup);
}

/* On a failing disk the game goes on, and the fact is saved later. */
static void on_start_saved(LiveEvent *live, const Waiter *waiter, const char *failure) {
    (void)failure;
    Room *room = slots_get(&live->table->rooms->all, waiter->owner);
    if (room)
        phases_end_countdown(room);
}

/* The start is saved before go, so that a crash cannot reuse a maze that someone has seen. */
static bool save_start(Room *room, Problem *problem) {
    EventRoom *own = room->policy_data;
    FactRacer racers[MAX_RACERS];
    MazeId maze = maze_id_of(&room->maze_job->setup.search.spec);
    own->run = random_token(&room->runtime->random);
    Fact fact = {FACT_BEGAN,           .stage = some(own->stage),
                 .run = own->run.text, .maze = maze.text,
                 .racers = racers,     .racers_count = list_racers(room, racers)};
    if (fact.racers_count == 0)
        return problem_set(problem, "nobody is left to play");
    if (!live_record(own->live, fact, NULL, problem))
        return false;
    own->facts_at_start = own->live->event.fact_count;
    live_await(own->live, (Waiter){on_start_saved, room->id});
    return true;
}

/* The maze stays secret until the event is published. A leaderboard would name it. */
static void on_go(Room *room) {
    const EventRoom *own = room->policy_data;
    const EventPlan *plan = &own->live->event.plan;
    Round *round = room->round;
    round->run = own->run;
    round->has_leaderboard = round->ranked = false;
    round->hides_route = plan->same_maze;
    round->game.stays_secret = true;
    round->game.shared_fog = plan->spectator_delay_s.set;
}

/* No end is recorded while the server stops, so the game can be played again after a restart.
 * Returns whether a fact was recorded. */
static bool record_end(Room *room, const FactRacer *racers, uint32_t count, const Buffer *replay) {
    const EventRoom *own = room->policy_data;
    bool is_open = room->start_accepted && !room->is_finished;
    Fact fact = {FACT_ENDED, .run = own->run.text, .racers = racers, .racers_count = count};
    if (replay && room->round->outage_ms)
        fact.outage_ms = some(room->round->outage_ms);
    Problem unused;
    room->is_finished = true;
    live_wake(own->live);
    return is_open && !room->runtime->is_stopping && live_record(own->live, fact, replay, &unused);
}

/* A player who waits for a match keeps their seat when the other walks out on the countdown. */
static void on_called_off(Room *room) {
    const EventRoom *own = room->policy_data;
    if (room->start_accepted || own->live->event.format->stage_kind != STAGE_MATCH)
        record_end(room, NULL, 0, NULL);
    live_wake(own->live);
}

static void on_end_saved(LiveEvent *live, const Waiter *waiter, const char *failure) {
    Room *room = slots_get(&live->table->rooms->all, waiter->owner);
    Problem problem;
    if (failure && live->runtime->config.is_clustered) /* The event may be another's by now. */
        problem_set(&problem, "%s, so it is not saved yet", failure);
    else if (failure)
        problem_set(&problem, "%s. It counts, and is saved once the disk allows", failure);
    if (room && room->phase == PHASE_RACING)
        phases_saved(room, failure ? problem.text : NULL);
}

/* The game is saved as a fact of the event, so that no history can give away a maze or a time. */
static bool save_end(Room *room, Problem *why_not) {
    const EventRoom *own = room->policy_data;
    if (!saving_check_journal(room->round, why_not)) {
        record_end(room, NULL, 0, NULL);
        return false;
    }
    Pool pool = {0};
    Replay replay = saving_describe_replay(room->round, &pool);
    FactRacer racers[MAX_RACERS];
    ReplayPlayer *players =
        pool_copy(&pool, replay.players, replay.players_count * sizeof *players);
    replay.players = players;
    for (uint32_t i = 0; i < replay.players_count; i++) {
        players[i].name = live_logged_name(own->live, players[i].name);
        racers[i] = (FactRacer){players[i].name, players[i].time_ms, players[i].over_ssh};
    }
    Buffer file = {0};
    replay_encode(&replay, &room->round->journal.bytes, &file);
    if (record_end(room, racers, replay.players_count, &file))
        live_await(own->live, (Waiter){on_end_saved, room->id});
    buffer_free(&file);
    pool_free(&pool);
    return true;
}

/* Before its game, the room waits for as long as the event's schedule says. */
static Refusal check_lobby_timeout(const Room *room) {
    return room->is_finished ? (Refusal){ERROR_GAME_OVER, "this game of the event is over"}
                             : NO_REFUSAL;
}

static void on_close(Room *room) {
    EventRoom *own = room->policy_data;
    record_end(room, NULL, 0, NULL);
    slots_remove(&own->live->rooms, own->slot);
    free(own);
}

/* A match's game stands if someone's win in it was final before the server stopped. */
static bool is_decided(const Room *room) {
    const Round *round = room->round;
    const Game *game = &round->game;
    bool decided = false;
    for (uint32_t i = 0; i < game->racer_count; i++)
        decided |= game->racers[i].status == RACER_FINISHED &&
                   round->saved_ms >= rules_final_at(&game->rules, game->racers[i].time_ms);
    return decided && event_room_of(room)->live->event.format->stage_kind == STAGE_MATCH;
}

/* A server that is stopping records nothing: the next one finds the game unfinished. */
static bool play_again(Room *room) {
    const EventRoom *own = room->policy_data;
    LiveEvent *live = own->live;
    Problem unused;
    if (room->runtime->is_stopping || is_decided(room) ||
        !live_record(live, (Fact){FACT_INTERRUPTED, .run = own->run.text}, NULL, &unused))
        return true;
    event_rooms_close_interrupted(live);
    return false;
}

static const RoomPolicy EVENT_POLICY = {
    .name = "event",
    .enters_absent_racers = true,
    .stays_open_for_spectators = true, /* A delayed audience has yet to see the end. */
    .check_join = check_join,
    .check_request = check_request,
    .describe_event = describe_event,
    .is_ready = is_ready,
    .begin_maze = begin_maze,
    .before_go = save_start,
    .on_go = on_go,
    .on_called_off = on_called_off,
    .save = save_end,
    .on_void = play_again,
    .check_lobby_timeout = check_lobby_timeout,
    .on_close = on_close,
};

/* The limit on rooms does not apply, so other people's rooms cannot crowd an event out. */
Room *event_room_open(LiveEvent *live, uint32_t stage) {
    Room *room = room_open(live->table->rooms, &live->event.settings, &EVENT_POLICY);
    EventRoom *own = room->policy_data = MEM_NEW(EventRoom);
    *own = (EventRoom){live, slots_add(&live->rooms, room), stage};
    room->spectator_delay_ms = live->event.plan.spectator_delay_s.value * 1000;
    return room;
}

void event_rooms_close_interrupted(LiveEvent *live) {
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&live->rooms, &cursor));) {
        const EventGame *game = event_game(&live->event, event_room_of(room)->run.text);
        if (game && game->state == GAME_INTERRUPTED)
            room_close(
                room, ERROR_INTERRUPTED,
                "the server was interrupted, so this game does not count, and is played again");
    }
}

EventRoom *event_room_of(const Room *room) {
    return room->policy == &EVENT_POLICY ? room->policy_data : NULL;
}

Room *event_room_find(const LiveEvent *live, uint32_t stage) {
    size_t cursor = 0;
    Room *room;
    do
        room = slots_next(&live->rooms, &cursor);
    while (room && (event_room_of(room)->stage != stage || room->is_finished));
    return room;
}
