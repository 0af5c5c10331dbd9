#include "client/bench/load_client.h"

#include <math.h>

#include "base/memory.h"
#include "game/settings.h"

enum { RACE_MS = 60 * 1000, SHORTEST_SIDE = 3 };

/* A square backtracker maze takes about its side to this power in steps: by the shortest route, or
 * by searching in fog. */
static const double ROUTE_POWER = 1.64, SEARCH_POWER = 1.8;

static MazeOptions maze_taking(const LoadPlan *plan, uint32_t duration_ms) {
    double steps = (double)duration_ms / plan->step_ms;
    double side = pow(steps, 1 / (plan->fog ? SEARCH_POWER : ROUTE_POWER));
    Optional whole = some((uint32_t)clamp_int((int)lround(side), SHORTEST_SIDE, ROOM_MAX_SIDE));
    return (MazeOptions){.algorithm = "backtracker", .width = whole, .height = whole};
}

/* Each room's first race has a different length, so that races end evenly from the start. */
static SettingsPatch first_settings(const LoadPlan *plan, uint32_t room) {
    return (SettingsPatch){
        .maze = maze_taking(plan, RACE_MS * (room + 1) / load_rooms(plan)),
        .step_ms = some(plan->step_ms),
        .countdown_s = some(0),
        .fog = some(plan->fog),
        .open_fog = some(plan->fog && plan->spectators),
        .is_private = some(true),
    };
}

/* Every later race takes about a minute. */
static SettingsPatch usual_settings(const LoadPlan *plan) {
    SettingsPatch patch = {.maze = maze_taking(plan, RACE_MS)};
    if (!plan->fog) {
        patch.maze.route_min = some(RACE_MS / plan->step_ms * 3 / 4);
        patch.maze.route_max = some(RACE_MS / plan->step_ms * 5 / 4);
    }
    return patch;
}

enum { PINGS_IN_ROOM_MS = 2000, PINGS_OUTSIDE_MS = 30000 };

static Micros now_us(void) {
    return uv_hrtime() / 1000;
}

static void settle(LoadClient *self) {
    if (self->is_settled)
        return;
    self->is_settled = true;
    Millis cycle = self->room ? PINGS_IN_ROOM_MS : PINGS_OUTSIDE_MS;
    client_ping_after(&self->client, cycle * self->index / self->of);
    self->shared->on_settled(self->shared->owner);
}

static void go_to_place(LoadClient *self) {
    if (self->kind == LOAD_IDLER) {
        settle(self);
    } else if (self->kind == LOAD_HOST) {
        SettingsPatch settings = first_settings(self->shared->plan, self->room->number);
        client_send(&self->client, &(Message){MSG_CREATE, .settings = settings});
    } else {
        Join join = {self->room->code.text, .spectate = self->kind == LOAD_SPECTATOR};
        client_send(&self->client, &(Message){MSG_JOIN, .join = join});
    }
}

static void take_go(LoadClient *self) {
    const Race *race = &self->client.race;
    for (uint32_t i = 0; i < race->racer_count; i++)
        self->known[i] = (Optional){!race->resumed};
    if (self->racer && race->you != NO_RACER) {
        self->room->racers[race->you] = self->racer;
        load_racer_begin(self->racer, race);
    }
}

static void take_state(LoadClient *self, const State *state) {
    Micros now = now_us();
    if (!self->client.race.active || state->round != self->client.race.round)
        return;
    uint64_t moves_before = self->shared->report->moves;
    if (self->racer)
        load_racer_note_answers(self->racer, &self->client.race, now);
    if (self->is_missed && self->shared->report->moves > moves_before) {
        self->is_missed = false;
        self->shared->on_back(self->shared->owner);
    }
    for (uint32_t i = 0; self->room->times_ages && i < state->others_count; i++) {
        const Sighting *seen = &state->others[i];
        const LoadRacer *other = self->room->racers[seen->racer];
        if (other && other->round == state->round)
            load_racer_note_sighting(other, value_or(seen->cell, NO_CELL),
                                     &self->known[seen->racer], now);
    }
}

static void race_again(LoadClient *self, const Results *results) {
    const LoadContext *shared = self->shared;
    shared->report->races++;
    shared->report->saved += results->run != NULL;
    if (self->racer->has_stopped)
        return;
    if (results->round == 1)
        client_send(&self->client,
                    &(Message){MSG_CONFIGURE, .settings = usual_settings(shared->plan)});
    client_send(&self->client, &(Message){MSG_START});
}

static void take_error(LoadClient *self, const Error *error) {
    if (self->racer && error->seq.set)
        load_racer_note_refusal(self->racer, error->seq.value);
    if (!error->fatal)
        self->shared->on_error(self->shared->owner, error->message);
}

static void on_message(void *owner, Message *message) {
    LoadClient *self = owner;
    Problem problem;
    if (message->type == MSG_WELCOME && !self->is_settled)
        go_to_place(self);
    else if (message->type == MSG_ERROR)
        take_error(self, &message->error);
    else if (!self->room)
        return;
    else if (message->type == MSG_STATE)
        take_state(self, &message->state);
    else if (message->type == MSG_ROOM &&
             room_code_parse(message->room.code, &self->room->code, &problem))
        settle(self);
    else if (message->type == MSG_GO)
        take_go(self);
    else if (message->type == MSG_RESULTS && self->kind == LOAD_HOST)
        race_again(self, &message->results);
    else if (message->type == MSG_LEFT || message_calls_off(message))
        self->shared->on_error(self->shared->owner, message->notice.message);
}

static void on_change(void *owner) {
    LoadClient *self = owner;
    ClientStatus status = self->client.status;
    bool was_lost = self->is_lost;
    self->is_lost = status == CLIENT_RECONNECTING || status == CLIENT_CLOSED;
    if (self->is_lost && !was_lost) {
        Problem problem;
        if (!link_failure(self->timer.link, &problem))
            problem_set(&problem, "a connection was lost");
        self->shared->on_error(self->shared->owner, problem.text);
    }
    if (self->is_lost && self->racer && !self->is_missed) {
        self->is_missed = true;
        self->shared->on_lost(self->shared->owner);
    }
    if (self->racer)
        load_racer_note_steps(self->racer, &self->client.race, now_us());
}

static void set_timer(void *owner, Millis due) {
    LoadClient *self = owner;
    wheel_set(self->shared->wheel, &self->timer, due);
}

static LoadRacer *new_racer(const LoadClient *self) {
    const LoadPlan *plan = self->shared->plan;
    LoadRacer *racer = MEM_NEW(LoadRacer);
    *racer = (LoadRacer){plan, self->shared->report, self->index * plan->step_ms / self->of};
    BotProfile optimal;
    profile_named(&optimal, "optimal", NULL, &(Problem){""});
    planner_init(&racer->planner, optimal, "load");
    return racer;
}

void load_client_connect(LoadClient *self) {
    const LoadPlan *plan = self->shared->plan;
    ClientConfig config = {.bot = true, .on_message = on_message, .owner = self};
    if (self->kind <= LOAD_RACER) {
        self->racer = new_racer(self);
        config.step_source = load_racer_step_source(self->racer);
        if (plan->batch > 1)
            config.update_delay_ms = some(plan->batch * plan->step_ms + plan->step_ms / 4);
    }
    client_init(&self->client, &config);
    self->timer.link =
        link_open(self->shared->loop, &plan->address, &self->client, on_change, self);
    link_use_timer(self->timer.link, set_timer);
}

void load_client_start_races(LoadClient *self) {
    client_send(&self->client, &(Message){MSG_START});
    link_service(self->timer.link);
}

size_t load_client_stop(LoadClient *self) {
    if (!self->racer)
        return 0;
    if (!self->racer->has_stopped) {
        self->racer->has_stopped = true;
        self->client.race.planned = (Intent){0};
        link_service(self->timer.link);
    }
    return self->client.race.unconfirmed_count;
}

/* A race that is cancelled leaves no record. */
void load_client_leave(LoadClient *self) {
    if (self->kind == LOAD_HOST && self->client.race.active)
        client_send(&self->client, &(Message){MSG_CANCEL});
    link_close(self->timer.link);
}

void load_client_free(LoadClient *self) {
    client_free(&self->client);
    if (self->racer)
        planner_free(&self->racer->planner);
    free(self->racer);
}
