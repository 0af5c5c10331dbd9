#include "server/core/events/fixtures.h"

#include "base/memory.h"
#include "server/core/events/schedule.h"
#include "server/core/phases.h"

Room *fixture_room(const LiveEvent *live, uint32_t stage) {
    size_t cursor = 0;
    Room *room;
    do
        room = slots_next(&live->rooms, &cursor);
    while (room && (room->fixture->stage != stage || room->fixture->is_spent));
    return room;
}

RoomEvent fixture_describe(const Room *room, StageName *title) {
    const Fixture *fixture = room->fixture;
    const Event *event = &fixture->live->event;
    *title = event_stage_name(event, fixture->stage);
    return (RoomEvent){
        .id = fixture->live->id.text,
        .name = event->plan.name,
        .format = event->plan.format,
        .stage = fixture->stage,
        .title = title->text,
        .due = {event->plan.format != EVENT_TIME_ATTACK && !fixture->began,
                event->stages[fixture->stage].due},
        .spectator_delay_s = event->plan.spectator_delay_s,
    };
}

bool fixture_is_ready(const Room *room) {
    static const uint32_t NEEDED[EVENT_FORMATS] = {
        [EVENT_TIME_ATTACK] = 1, [EVENT_HEATS] = UINT32_MAX, [EVENT_KNOCKOUT] = 2};
    uint32_t here = 0;
    for (size_t i = 0; i < room->seat_count; i++)
        here += !room->seats[i]->spectating && room->seats[i]->player->peer;
    return !room->fixture->is_spent && here >= NEEDED[room->fixture->live->event.plan.format];
}

static uint32_t list_racers(const Room *room, FactRacer racers[MAX_RACERS]) {
    uint32_t count = 0;
    for (size_t i = 0; i < room->seat_count; i++)
        if (!room->seats[i]->spectating)
            racers[count++] = (FactRacer){room->seats[i]->player->name};
    return count;
}

void fixture_begin_maze(const Room *room, Setup *setup) {
    const LiveEvent *live = room->fixture->live;
    FactRacer racers[MAX_RACERS];
    const char *name = list_racers(room, racers) > 0 ? racers[0].name : NULL;
    event_begin_maze(&live->event, live->secret.text, room->fixture->stage,
                     event_entrant(&live->event, name), setup);
}

/* On a failing disk the game goes on, and the fact is saved later. */
static void on_begun(LiveEvent *live, const Waiter *waiter, const char *failure) {
    (void)failure;
    Room *room = slots_get(&live->server->rooms, waiter->owner);
    if (room)
        phases_hurry(room);
}

bool fixture_begin(Room *room, Problem *problem) {
    Fixture *fixture = room->fixture;
    FactRacer racers[MAX_RACERS];
    MazeId maze = maze_id_of(&room->job->setup.search.spec);
    fixture->run = random_token(&room->server->random);
    Fact fact = {FACT_BEGAN,
                 .stage = some(fixture->stage),
                 .run = fixture->run.text,
                 .maze = maze.text,
                 .racers = racers,
                 .racers_count = list_racers(room, racers)};
    if (fact.racers_count == 0)
        return problem_set(problem, "nobody is left to play");
    fixture->began = live_record(fixture->live, fact, NULL, problem);
    if (fixture->began)
        live_await(fixture->live, (Waiter){on_begun, room->id});
    return fixture->began;
}

static void on_ended(LiveEvent *live, const Waiter *waiter, const char *failure) {
    Room *room = slots_get(&live->server->rooms, waiter->owner);
    Problem sentence;
    problem_set(&sentence, "%s. It counts, and is saved once the disk allows",
                failure ? failure : "");
    if (room && room->phase == PHASE_RACING)
        phases_saved(room, failure ? sentence.text : NULL);
}

/* A game that the server's own stop cuts short is left open, so the next start gives it back. */
static bool record_end(Room *room, const FactRacer *racers, uint32_t count, const Buffer *replay) {
    Fixture *fixture = room->fixture;
    bool is_open = fixture->began && !fixture->is_spent;
    Fact fact = {FACT_ENDED, .run = fixture->run.text, .racers = racers, .racers_count = count};
    Problem unused;
    fixture->is_spent = true;
    schedule_poke(fixture->live);
    return is_open && !room->server->is_stopping &&
           live_record(fixture->live, fact, replay, &unused);
}

void fixture_end(Room *room, const Replay *replay, const Buffer *journal) {
    FactRacer racers[MAX_RACERS];
    for (uint32_t i = 0; i < replay->players_count; i++)
        racers[i] = (FactRacer){replay->players[i].name, replay->players[i].time_ms};
    Buffer file = {0};
    replay_encode(replay, journal, &file);
    if (record_end(room, racers, replay->players_count, &file))
        live_await(room->fixture->live, (Waiter){on_ended, room->id});
    buffer_free(&file);
}

/* One who waits for a match keeps their place when the other walks out on the countdown. */
void fixture_call_off(Room *room) {
    Fixture *fixture = room->fixture;
    if (fixture->began || fixture->live->event.plan.format != EVENT_KNOCKOUT)
        record_end(room, NULL, 0, NULL);
    schedule_poke(fixture->live);
}

void fixture_release(Room *room) {
    record_end(room, NULL, 0, NULL);
    slots_remove(&room->fixture->live->rooms, room->fixture->slot);
    free(room->fixture);
    room->fixture = NULL;
}
