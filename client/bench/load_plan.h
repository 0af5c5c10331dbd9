/* What a load test is asked to do, and the figures that it reports. */
#pragma once

#include "client/bench/timings.h"
#include "net/address.h"

enum { LOAD_MAX_BATCH = 8 };

typedef struct {
    Address address;
    uint32_t racers;
    uint32_t room_size;
    uint32_t spectators; /* shared out among the rooms */
    uint32_t idlers;     /* They stay outside the rooms. */
    uint32_t seconds;
    uint32_t step_ms;
    uint32_t fog;
    uint32_t batch; /* the most steps in one move */
    /* Called as the races begin, and after each whole second. */
    void (*on_second)(uint32_t seconds, uint64_t moves);
    /* Called once every racer who lost their connection has had a step answered on a new one. */
    void (*on_all_back)(uint32_t racers);
} LoadPlan;

typedef struct {
    double seconds;
    uint64_t moves;    /* accepted steps */
    uint64_t messages; /* moves that carried those steps */
    uint64_t races;    /* races that reached their results */
    uint64_t saved;    /* races that the server saved */
    uint64_t errors;
    Problem first_error;
    Timings acks;     /* from sending a step to reading its answer */
    Timings ages;     /* from one racer's step until another client knows of it */
    Timings lateness; /* of our own steps, which shows when the load is what cannot keep up */
} LoadReport;

static inline uint32_t load_rooms(const LoadPlan *plan) {
    return (plan->racers + plan->room_size - 1) / plan->room_size;
}
