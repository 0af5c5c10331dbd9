#include "client/bench/load_racer.h"

static uint32_t first_stamp(const LoadRacer *strides, const Race *race) {
    uint32_t pace = race->rules.step_ms;
    return pace + (pace + strides->phase_ms - (uint32_t)(race->began_at % pace)) % pace;
}

static bool needs_an_answer(const Race *race) {
    return race->unconfirmed_count + 1 >= LOAD_STEPS_KEPT ||
           !maze_is_seen(&race->maze, race->predicted.cell);
}

static Intent next_step(void *self, const Race *race) {
    LoadRacer *strides = self;
    if (strides->has_stopped || needs_an_answer(race))
        return (Intent){0};
    Direction way = planner_next(&strides->planner, race).direction;
    uint32_t number = race->confirmed_seq + (uint32_t)race->unconfirmed_count + 1;
    strides->latest[number % LOAD_STEPS_KEPT] =
        (TimedStep){maze_neighbour(&race->maze, race->predicted.cell, way)};
    return (Intent){way, number == 1 ? first_stamp(strides, race) : 0};
}

/* A person can stop only where there is a choice, so only a corridor promises another step. */
static bool is_gathering_steps(void *self, const Race *race) {
    const LoadRacer *strides = self;
    Cell here = race->predicted.cell;
    return race->unconfirmed_count - race->sent_count < strides->plan->batch &&
           !strides->has_stopped && maze_is_seen(&race->maze, here) &&
           sides_count(maze_exits(&race->maze, here)) == 2;
}

StepSource load_racer_step_source(LoadRacer *strides) {
    return (StepSource){next_step, strides, strides->plan->batch > 1 ? is_gathering_steps : NULL};
}

void load_racer_begin(LoadRacer *strides, const Race *race) {
    if (race->resumed)
        return;
    strides->round = race->round;
    strides->taken = strides->sent = strides->answered = 0;
    strides->latest[0].cell = race->maze.start;
    if (race->rules.fog)
        planner_prepare(&strides->planner, &race->maze);
}

void load_racer_note_steps(LoadRacer *strides, const Race *race, Micros now) {
    if (!race->active || race->confirmed_seq > strides->sent)
        return;
    if (strides->awaits_server)
        strides->awaited_until = now;
    strides->awaits_server = needs_an_answer(race);
    while (strides->taken < race->confirmed_seq + race->unconfirmed_count) {
        Step step = race->unconfirmed[strides->taken - race->confirmed_seq];
        Micros due = (race->began_at + step.stamp) * 1000;
        timings_add(&strides->report->lateness, now,
                    earliest(now - due, now - strides->awaited_until));
        strides->latest[++strides->taken % LOAD_STEPS_KEPT].taken_at = now;
    }
    strides->report->messages += strides->sent < race->confirmed_seq + race->sent_count;
    while (strides->sent < race->confirmed_seq + race->sent_count)
        strides->latest[++strides->sent % LOAD_STEPS_KEPT].sent_at = now;
}

void load_racer_note_refusal(LoadRacer *strides, uint32_t number) {
    strides->latest[number % LOAD_STEPS_KEPT].was_refused = true;
}

void load_racer_note_answers(LoadRacer *strides, const Race *race, Micros now) {
    while (strides->answered < min_u32(race->confirmed_seq, strides->sent)) {
        const TimedStep *stride = &strides->latest[++strides->answered % LOAD_STEPS_KEPT];
        timings_add(&strides->report->acks, now, now - stride->sent_at);
        strides->report->moves += !stride->was_refused;
    }
}

void load_racer_note_sighting(const LoadRacer *strides, Cell cell, Optional *known, Micros now) {
    uint32_t forgotten = strides->taken + 1 - min_u32(strides->taken + 1, LOAD_STEPS_KEPT - 1);
    uint32_t number = strides->sent;
    while (number > forgotten && strides->latest[number % LOAD_STEPS_KEPT].cell != cell)
        number--;
    bool was_watched = known->set && cell != NO_CELL;
    for (uint32_t told = max_u32(known->value, forgotten) + 1; was_watched && told <= number;
         told++)
        timings_add(&strides->report->ages, now,
                    now - strides->latest[told % LOAD_STEPS_KEPT].taken_at);
    *known = (Optional){cell != NO_CELL, number};
}
