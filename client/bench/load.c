#include "client/bench/load.h"

#include <assert.h>
#include <signal.h>

#include "base/memory.h"
#include "client/bench/load_client.h"
#include "net/loop.h"

enum {
    CONNECTING_AT_ONCE = 64,
    OWN_DESCRIPTORS = 32,
    JOIN_TIMEOUT_MS = 15000,
    LAST_ANSWERS_MS = 5000,
    LOOK_EVERY_MS = 10,
    RACERS_WITH_AGES = 1100, /* Timing ages is dear, so a larger load does so in only some rooms. */
};

typedef enum { GATHERING, RACING, STOPPING, LEAVING } LoadStage;

typedef struct {
    LoadContext shared;
    uv_loop_t loop;
    uv_timer_t timer;
    Wheel wheel;
    StopSignals signals;
    LoadStage stage;
    LoadRoom *rooms;
    LoadClient *clients;
    uint32_t count, connected, settled;
    uint32_t lost, back; /* racers, since all were last racing */
    Millis began_at, stopped_at;
    uint32_t seconds;
    Problem *failure;
} Load;

/* Racers go to the rooms round-robin, so the hosts come first, and racers who share a room step at
 * different moments. */
static void assign_clients(Load *load) {
    const LoadPlan *plan = load->shared.plan;
    uint32_t rooms = load_rooms(plan);
    assert(rooms > 0 || (plan->racers == 0 && plan->spectators == 0));
    load->rooms = mem_array(rooms, sizeof(LoadRoom));
    uint32_t one_in = 1 + plan->racers / RACERS_WITH_AGES;
    for (uint32_t i = 0; i < rooms; i++)
        load->rooms[i] = (LoadRoom){i, .times_ages = i % one_in == 0};

    LoadClient *next = load->clients = mem_array(load->count, sizeof(LoadClient));
    for (uint32_t i = 0; i < plan->racers; i++)
        *next++ = (LoadClient){&load->shared, i < rooms ? LOAD_HOST : LOAD_RACER,
                               &load->rooms[i % rooms], i, plan->racers};
    for (uint32_t i = 0; i < plan->spectators; i++)
        *next++ = (LoadClient){&load->shared, LOAD_SPECTATOR, &load->rooms[i % rooms], i,
                               plan->spectators};
    for (uint32_t i = 0; i < plan->idlers; i++)
        *next++ = (LoadClient){&load->shared, LOAD_IDLER, NULL, i, plan->idlers};
}

static void leave(uv_timer_t *timer) {
    Load *load = timer->data;
    load->stage = LEAVING;
    /* Leaving takes only a moment. A second signal, as timeout(1) sends, would lose the figures. */
    stop_signals_close(&load->signals);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    for (uint32_t i = 0; i < load->connected; i++)
        load_client_leave(&load->clients[i]);
    wheel_stop(&load->wheel);
    loop_close_handle(timer);
}

static void give_up_gathering(Load *load, const char *sentence) {
    if (load->settled == 0)
        problem_set(load->failure, "%s", sentence);
    else
        problem_set(load->failure, "only %u of %u clients took their places: %s", load->settled,
                    load->count, sentence);
    load->stage = LEAVING;
    uv_timer_start(&load->timer, leave, 0, 0);
}

static void on_error(void *owner, const char *sentence) {
    Load *load = owner;
    LoadReport *report = load->shared.report;
    if (load->stage == GATHERING)
        give_up_gathering(load, sentence);
    else if (load->stage != LEAVING && report->errors++ == 0)
        problem_set(&report->first_error, "%s", sentence);
}

static void on_lost(void *owner) {
    Load *load = owner;
    load->lost++;
}

static void on_back(void *owner) {
    Load *load = owner;
    if (++load->back < load->lost)
        return;
    load->shared.plan->on_all_back(load->back);
    load->lost = load->back = 0;
}

static void await_last_answers(uv_timer_t *timer) {
    Load *load = timer->data;
    size_t unanswered = 0;
    for (uint32_t i = 0; i < load->count; i++)
        unanswered += load_client_stop(&load->clients[i]);
    if (unanswered > 0 && loop_now() < load->stopped_at + LAST_ANSWERS_MS)
        return;
    for (; unanswered > 0; unanswered--)
        on_error(load, "a step was never answered");
    leave(timer);
}

static void stop(Load *load) {
    load->stage = STOPPING;
    load->stopped_at = loop_now();
    load->shared.report->seconds = (double)(load->stopped_at - load->began_at) / 1000;
    uv_timer_start(&load->timer, await_last_answers, 0, LOOK_EVERY_MS);
}

static void count_seconds(uv_timer_t *timer) {
    Load *load = timer->data;
    const LoadPlan *plan = load->shared.plan;
    if (loop_now() >= load->began_at + (Millis)load->seconds * 1000)
        plan->on_second(load->seconds++, load->shared.report->moves);
    if (load->seconds > plan->seconds)
        stop(load);
    else
        loop_set_timer(timer, count_seconds, load->began_at + (Millis)load->seconds * 1000);
}

static void begin(uv_timer_t *timer) {
    Load *load = timer->data;
    load->stage = RACING;
    load->began_at = loop_now();
    count_seconds(timer);
    for (uint32_t i = 0; i < load_rooms(load->shared.plan); i++)
        load_client_start_races(&load->clients[i]);
}

static void on_nobody_settled(uv_timer_t *timer) {
    give_up_gathering(timer->data, "the server stopped answering");
}

static void connect_more(Load *load) {
    while (load->connected < min_u32(load->count, load->settled + CONNECTING_AT_ONCE)) {
        LoadClient *next = &load->clients[load->connected];
        if (next->room && next->kind != LOAD_HOST && !next->room->code.text[0])
            break;
        load_client_connect(next);
        load->connected++;
    }
    if (load->settled == load->count)
        uv_timer_start(&load->timer, begin, 0, 0);
    else
        uv_timer_start(&load->timer, on_nobody_settled, JOIN_TIMEOUT_MS, 0);
}

static void on_settled(void *owner) {
    Load *load = owner;
    load->settled++;
    if (load->stage == GATHERING)
        connect_more(load);
}

static void on_signal(void *owner) {
    Load *load = owner;
    if (load->stage == GATHERING)
        give_up_gathering(load, "stopped before the races began");
    else if (load->stage == RACING)
        stop(load);
}

bool load_run(const LoadPlan *plan, LoadReport *report, Problem *problem) {
    Load load = {
        .shared = {plan, report, &load.loop, &load.wheel, on_settled, on_error, on_lost, on_back,
                   &load},
        .count = plan->racers + plan->spectators + plan->idlers,
        .failure = problem,
    };
    uint32_t wanted = load.count + OWN_DESCRIPTORS, allowed = process_allow_descriptors(wanted);
    if (allowed < wanted)
        return problem_set(problem,
                           "%u clients need %u open files, and the limit is %u: raise it (ulimit "
                           "-n), or ask for fewer",
                           load.count, wanted, allowed);

    *problem = (Problem){""};
    assign_clients(&load);
    loop_open(&load.loop);
    wheel_start(&load.wheel, &load.loop);
    uv_timer_init(&load.loop, &load.timer);
    load.timer.data = &load;
    stop_signals_watch(&load.signals, &load.loop, on_signal, &load);
    connect_more(&load);
    loop_run_to_end(&load.loop);

    for (uint32_t i = 0; i < load.connected; i++)
        load_client_free(&load.clients[i]);
    free(load.clients);
    free(load.rooms);
    return problem->text[0] == '\0';
}
