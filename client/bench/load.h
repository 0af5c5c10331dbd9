/* Many real clients in one loop, racing on a server and timing its answers. */
#pragma once

#include "client/bench/timings.h"
#include "net/address.h"

enum { LOAD_MAX_BATCH = 8 };

typedef struct {
    Address address;
    uint32_t racers;
    uint32_t room_size;
    uint32_t spectators; /* shared out among the rooms */
    uint32_t idlers;     /* who stay outside them */
    uint32_t seconds;
    uint32_t step_ms;
    uint32_t fog;
    uint32_t batch; /* the most steps in one move */
    /* Called as the races begin, and after each whole second. */
    void (*on_second)(uint32_t seconds, uint64_t moves);
} LoadPlan;

typedef struct {
    double seconds;
    uint64_t moves;    /* accepted steps */
    uint64_t messages; /* that carried them */
    uint64_t races;    /* that were run to their results */
    uint64_t saved;    /* of those */
    uint64_t errors;
    Problem first_error;
    Timings acks;     /* from sending a step to reading its answer */
    Timings ages;     /* from one racer's step until another member knows of it */
    Timings lateness; /* of our own steps, which shows when the load is what cannot keep up */
} LoadReport;

static inline uint32_t load_rooms(const LoadPlan *plan) {
    return (plan->racers + plan->room_size - 1) / plan->room_size;
}

/* The report must be zeroed. Fails if the clients cannot all take their places; what goes wrong
 * after that is in the report. An interrupt ends it early. */
bool load_run(const LoadPlan *plan, LoadReport *report, Problem *problem);
