/* Races against server.js, cheaply enough that the server runs out of CPU first. */
#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "net/loop.h"
#include "runner.h"

enum {
    ROOM_SEATS = 8,
    MOST_PLAYERS = 20000,
    MOST_SECONDS = 24 * 60 * 60,
    SHORTEST_STEP_MS = 10,
    LONGEST_STEP_MS = 1000,
    OWN_DESCRIPTORS = 32,
    ARRIVING_AT_ONCE = 64,
    ARRIVAL_PATIENCE_MS = 15000,
    LAST_ANSWERS_MS = 5000,
    LOOK_EVERY_MS = 10,
};

typedef enum { GATHERING, RACING, FAILED } Stage;

typedef struct {
    Field field;
    uv_timer_t timer;
    Stage stage;
    Runner *runners;
    uint32_t arrived, seated, racing;
    uint32_t seconds, next_second;
    Millis began_at, stopped_at;
    uint64_t errors;
} Load;

static void leave(uv_timer_t *timer) {
    Load *load = timer->data;
    for (uint32_t i = 0; i < load->arrived; i++)
        runner_leave(&load->runners[i]);
    loop_close_handle(timer);
}

static void on_error(void *owner, const char *reason) {
    Load *load = owner;
    Problem problem;
    if (load->errors++ > 0)
        return;
    if (load->stage == GATHERING) {
        problem_set(&problem,
                    "%u of %u racers joined 127.0.0.1:%u, and the races did not begin: %s",
                    load->seated, load->field.runners, load->field.port, reason);
        load->stage = FAILED;
        uv_timer_start(&load->timer, leave, 0, 0);
    } else {
        problem_set(&problem, "the first error: %s", reason);
    }
    fprintf(stderr, "bench_colyseus_load: %s\n", problem.text);
}

/* The slowest answers are the last to come, so leaving at once would flatter the server. */
static void await_last_answers(uv_timer_t *timer) {
    Load *load = timer->data;
    if (load->field.unanswered > 0 && loop_now() < load->stopped_at + LAST_ANSWERS_MS)
        return;
    for (uint64_t i = 0; i < load->field.unanswered; i++)
        on_error(load, "a step was never answered");
    leave(timer);
}

static Millis next_second_at(const Load *load) {
    return load->began_at + (Millis)load->next_second * 1000;
}

static void count_seconds(uv_timer_t *timer) {
    Load *load = timer->data;
    if (loop_now() >= next_second_at(load))
        fprintf(stderr, "%u s: %" PRIu64 " moves\n", load->next_second++, load->field.moves);
    if (load->next_second <= load->seconds) {
        loop_set_timer(timer, count_seconds, next_second_at(load));
        return;
    }
    load->field.has_stopped = true;
    load->stopped_at = loop_now();
    uv_timer_start(timer, await_last_answers, 0, LOOK_EVERY_MS);
}

static void on_first_go(void *owner) {
    Load *load = owner;
    if (load->stage != GATHERING || ++load->racing < load->field.runners)
        return;
    load->stage = RACING;
    load->began_at = loop_now();
    count_seconds(&load->timer);
}

static void on_patience_spent(uv_timer_t *timer) {
    on_error(timer->data, "the server stopped answering");
}

static void let_more_arrive(Load *load) {
    Field *field = &load->field;
    for (; load->arrived < min_u32(field->runners, load->seated + ARRIVING_AT_ONCE);
         load->arrived++) {
        Runner *next = &load->runners[load->arrived];
        const Runner *host = &load->runners[load->arrived % field->rooms];
        if (next != host && host->room.text[0] == '\0')
            break;
        runner_arrive(next, field, load->arrived, host);
    }
    uv_timer_start(&load->timer, on_patience_spent, ARRIVAL_PATIENCE_MS, 0);
}

static void on_seated(void *owner) {
    Load *load = owner;
    if (load->stage != GATHERING)
        return;
    load->seated++;
    let_more_arrive(load);
    if (load->seated == load->field.runners)
        for (uint32_t i = 0; i < load->field.rooms; i++)
            runner_start_races(&load->runners[i]);
}

static void run(Load *load) {
    uv_loop_t loop;
    loop_open(&loop);
    load->field.loop = &loop;
    load->runners = mem_array(load->field.runners, sizeof(Runner));
    uv_timer_init(&loop, &load->timer);
    load->timer.data = load;
    let_more_arrive(load);
    loop_run_to_end(&loop);
    load->field.loop = NULL;
    free(load->runners);
}

static void print_report(const Load *load) {
    const Field *field = &load->field;
    printf("{\"moves\": %" PRIu64 ", \"errors\": %" PRIu64 ", \"races\": %" PRIu64
           ", \"ack_p50_ms\": %.3f, \"ack_p99_ms\": %.3f, \"ack_typical_p99_ms\": %.3f}\n",
           field->moves, load->errors, field->races, timings_percentile_ms(&field->acks, 50),
           timings_percentile_ms(&field->acks, 99), timings_typical_p99_ms(&field->acks));
}

static bool read_between(const char *text, uint32_t least, uint32_t most, uint32_t *number) {
    return text_to_number(text, number) && *number >= least && *number <= most;
}

int main(int argc, char **argv) {
    static Load load = {.field = {.on_seated = on_seated,
                                  .on_first_go = on_first_go,
                                  .on_error = on_error,
                                  .owner = &load}};
    Field *field = &load.field;
    uint32_t port;
    if (argc != 5 || !read_between(argv[1], 1, UINT16_MAX, &port) ||
        !read_between(argv[2], 1, MOST_PLAYERS, &field->runners) ||
        !read_between(argv[3], 1, MOST_SECONDS, &load.seconds) ||
        !read_between(argv[4], SHORTEST_STEP_MS, LONGEST_STEP_MS, &field->step_ms)) {
        fprintf(stderr,
                "Usage: bench_colyseus_load PORT PLAYERS SECONDS STEP_MS\n"
                "PLAYERS is from 1 to %d, and STEP_MS from %d to %d.\n",
                MOST_PLAYERS, SHORTEST_STEP_MS, LONGEST_STEP_MS);
        return 2;
    }
    field->port = (uint16_t)port;
    field->rooms = (field->runners + ROOM_SEATS - 1) / ROOM_SEATS;

    uint32_t descriptors = field->runners + ARRIVING_AT_ONCE + OWN_DESCRIPTORS;
    if (process_allow_descriptors(descriptors) < descriptors) {
        fprintf(stderr, "bench_colyseus_load: raise the limit on open files to %u (ulimit -n)\n",
                descriptors);
        return 1;
    }
    run(&load);
    if (load.stage == FAILED)
        return 1;
    print_report(&load);
    return 0;
}
