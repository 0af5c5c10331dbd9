#include "client/bench/load_racer.h"

static uint32_t first_stamp(const LoadRacer *racer, const Race *race) {
    uint32_t pace = race->rules.step_ms;
    return pace + (pace + racer->phase_ms - (uint32_t)(race->began_at % pace)) % pace;
}

static bool needs_an_answer(const Race *race) {
    return race->unconfirmed_count + 1 >= LOAD_STEPS_KEPT ||
           !maze_is_seen(&race->maze, race->predicted.cell);
}

static Intent next_step(void *self, const Race *race) {
    LoadRacer *racer = self;
    if (racer->has_stopped || needs_an_answer(race))
        return (Intent){0};
    Direction way = bot_next_step(&racer->planner, race).direction;
    uint32_t number = race->confirmed_seq + (uint32_t)race->unconfirmed_count + 1;
    racer->latest[number % LOAD_STEPS_KEPT] =
        (TimedStep){maze_neighbour(&race->maze, race->predicted.cell, way)};
    return (Intent){way, number == 1 ? first_stamp(racer, race) : 0};
}

/* A person can stop only where there is a choice, so only a corridor promises another step. */
static bool is_gathering_steps(void *self, const Race *race) {
    const LoadRacer *racer = self;
    Cell here = race->predicted.cell;
    return race->unconfirmed_count - race->sent_count < racer->plan->batch && !racer->has_stopped &&
           maze_is_seen(&race->maze, here) && sides_count(maze_exits(&race->maze, here)) == 2;
}

StepSource load_racer_step_source(LoadRacer *racer) {
    return (StepSource){next_step, racer, racer->plan->batch > 1 ? is_gathering_steps : NULL};
}

void load_racer_begin(LoadRacer *racer, const Race *race) {
    if (race->resumed)
        return;
    racer->round = race->round;
    racer->taken = racer->sent = racer->answered = 0;
    racer->latest[0].cell = race->maze.start;
    if (race->rules.fog)
        planner_prepare(&racer->planner, &race->maze);
}

void load_racer_note_steps(LoadRacer *racer, const Race *race, Micros now) {
    if (!race->active || race->confirmed_seq > racer->sent)
        return;
    if (racer->awaits_server)
        racer->awaited_until = now;
    racer->awaits_server = needs_an_answer(race);
    while (racer->taken < race->confirmed_seq + race->unconfirmed_count) {
        Step step = race->unconfirmed[racer->taken - race->confirmed_seq];
        Micros due = (race->began_at + step.stamp) * 1000;
        timings_add(&racer->report->lateness, now, earliest(now - due, now - racer->awaited_until));
        racer->latest[++racer->taken % LOAD_STEPS_KEPT].taken_at = now;
    }
    racer->report->messages += racer->sent < race->confirmed_seq + race->sent_count;
    while (racer->sent < race->confirmed_seq + race->sent_count)
        racer->latest[++racer->sent % LOAD_STEPS_KEPT].sent_at = now;
}

void load_racer_note_refusal(LoadRacer *racer, uint32_t number) {
    racer->latest[number % LOAD_STEPS_KEPT].was_refused = true;
}

void load_racer_note_answers(LoadRacer *racer, const Race *race, Micros now) {
    while (racer->answered < min_u32(race->confirmed_seq, racer->sent)) {
        const TimedStep *step = &racer->latest[++racer->answered % LOAD_STEPS_KEPT];
        timings_add(&racer->report->acks, now, now - step->sent_at);
        racer->report->moves += !step->was_refused;
    }
}

void load_racer_note_sighting(const LoadRacer *racer, Cell cell, Optional *known, Micros now) {
    uint32_t forgotten = racer->taken + 1 - min_u32(racer->taken + 1, LOAD_STEPS_KEPT - 1);
    uint32_t number = racer->sent;
    while (number > forgotten && racer->latest[number % LOAD_STEPS_KEPT].cell != cell)
        number--;
    bool was_watched = known->set && cell != NO_CELL;
    for (uint32_t told = max_u32(known->value, forgotten) + 1; was_watched && told <= number;
         told++)
        timings_add(&racer->report->ages, now,
                    now - racer->latest[told % LOAD_STEPS_KEPT].taken_at);
    *known = (Optional){cell != NO_CELL, number};
}
