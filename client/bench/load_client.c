#include "client/bench/load_client.h"

#include "base/memory.h"
#include "client/bench/load_settings.h"

enum { PINGS_IN_ROOM_MS = 2000, PINGS_OUTSIDE_MS = 30000 };

static Micros now_us(void) {
    return uv_hrtime() / 1000;
}

static void settle(Member *member) {
    if (member->is_settled)
        return;
    member->is_settled = true;
    Millis cycle = member->party ? PINGS_IN_ROOM_MS : PINGS_OUTSIDE_MS;
    client_ping_after(&member->client, cycle * member->turn / member->turns);
    member->shared->on_settled(member->shared->owner);
}

static void go_to_place(Member *member) {
    if (member->kind == MEMBER_IDLER) {
        settle(member);
    } else if (member->kind == MEMBER_HOST) {
        SettingsPatch settings = load_settings_first(member->shared->plan, member->party->number);
        client_send(&member->client, &(Message){MSG_CREATE, .settings = settings});
    } else {
        Join join = {member->party->code.text, .spectate = member->kind == MEMBER_SPECTATOR};
        client_send(&member->client, &(Message){MSG_JOIN, .join = join});
    }
}

static void take_go(Member *member) {
    const Race *race = &member->client.race;
    for (uint32_t racer = 0; racer < race->racer_count; racer++)
        member->known[racer] = (Optional){!race->resumed};
    if (member->strides && race->you != NO_RACER) {
        member->party->racers[race->you] = member->strides;
        load_racer_begin(member->strides, race);
    }
}

static void take_state(Member *member, const State *state) {
    Micros now = now_us();
    if (!member->client.race.active || state->round != member->client.race.round)
        return;
    if (member->strides)
        load_racer_note_answers(member->strides, &member->client.race, now);
    for (uint32_t i = 0; i < state->others_count; i++) {
        const Sighting *seen = &state->others[i];
        const LoadRacer *other = member->party->racers[seen->racer];
        if (other && other->round == state->round)
            load_racer_note_sighting(other, value_or(seen->cell, NO_CELL),
                                     &member->known[seen->racer], now);
    }
}

static void race_again(Member *member, const Results *results) {
    const LoadContext *shared = member->shared;
    shared->report->races++;
    shared->report->saved += results->run != NULL;
    if (member->strides->has_stopped)
        return;
    if (results->round == 1)
        client_send(&member->client,
                    &(Message){MSG_CONFIGURE, .settings = load_settings_usual(shared->plan)});
    client_send(&member->client, &(Message){MSG_START});
}

static void take_error(Member *member, const Error *error) {
    if (member->strides && error->seq.set)
        load_racer_note_refusal(member->strides, error->seq.value);
    if (!error->fatal)
        member->shared->on_error(member->shared->owner, error->message);
}

static void on_message(void *owner, Message *message) {
    Member *member = owner;
    Problem problem;
    if (message->type == MSG_WELCOME && !member->is_settled)
        go_to_place(member);
    else if (message->type == MSG_ERROR)
        take_error(member, &message->error);
    else if (!member->party)
        return;
    else if (message->type == MSG_STATE)
        take_state(member, &message->state);
    else if (message->type == MSG_ROOM &&
             room_code_parse(message->room.code, &member->party->code, &problem))
        settle(member);
    else if (message->type == MSG_GO)
        take_go(member);
    else if (message->type == MSG_RESULTS && member->kind == MEMBER_HOST)
        race_again(member, &message->results);
    else if (message->type == MSG_LEFT || message->type == MSG_NOTICE)
        member->shared->on_error(member->shared->owner, message->notice.message);
}

static void on_change(void *owner) {
    Member *member = owner;
    ClientStatus status = member->client.status;
    bool was_lost = member->is_lost;
    member->is_lost = status == CLIENT_RECONNECTING || status == CLIENT_CLOSED;
    if (member->is_lost && !was_lost) {
        Problem problem;
        if (!link_failure(member->link, &problem))
            problem_set(&problem, "a connection was lost");
        member->shared->on_error(member->shared->owner, problem.text);
    }
    if (member->strides)
        load_racer_note_steps(member->strides, &member->client.race, now_us());
}

static LoadRacer *new_racer(const Member *member) {
    const LoadPlan *plan = member->shared->plan;
    LoadRacer *strides = MEM_NEW(LoadRacer);
    *strides =
        (LoadRacer){plan, member->shared->report, member->turn * plan->step_ms / member->turns};
    BotProfile optimal;
    profile_named(&optimal, "optimal", NULL, &(Problem){""});
    planner_init(&strides->planner, optimal, "load");
    return strides;
}

void member_arrive(Member *member) {
    const LoadPlan *plan = member->shared->plan;
    ClientConfig config = {.bot = true, .on_message = on_message, .owner = member};
    if (member->kind <= MEMBER_RACER) {
        member->strides = new_racer(member);
        config.step_source = load_racer_step_source(member->strides);
        if (plan->batch > 1)
            config.patience_ms = some(plan->batch * plan->step_ms + plan->step_ms / 4);
    }
    client_init(&member->client, &config);
    member->link =
        link_open(member->shared->loop, &plan->address, &member->client, on_change, member);
}

void member_start_races(Member *member) {
    client_send(&member->client, &(Message){MSG_START});
    link_service(member->link);
}

size_t member_stop(Member *member) {
    if (!member->strides)
        return 0;
    if (!member->strides->has_stopped) {
        member->strides->has_stopped = true;
        member->client.race.planned = (Intent){0};
        link_service(member->link);
    }
    return member->client.race.unconfirmed_count;
}

/* A race that is cancelled leaves no record. */
void member_leave(Member *member) {
    if (member->kind == MEMBER_HOST && member->client.race.active)
        client_send(&member->client, &(Message){MSG_CANCEL});
    link_close(member->link);
}

void member_free(Member *member) {
    client_free(&member->client);
    if (member->strides)
        planner_free(&member->strides->planner);
    free(member->strides);
}
