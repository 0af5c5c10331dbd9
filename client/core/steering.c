#include "client/core/steering.h"

#include <string.h>

enum { MOST_WAITING_STEPS = 8, MOST_ALIKE_STEPS = 3 };

const char *const CONTROLS_NAMES[CONTROLS_COUNT] = {"run", "step"};

void steering_reset(Steering *steering) {
    *steering = (Steering){steering->controls, {.bends_habit = steering->presses.bends_habit}};
}

static void drop_oldest(Presses *presses, size_t count) {
    presses->count -= count;
    memmove(presses->keys, presses->keys + count, presses->count * sizeof(Intent));
}

/* Only the bends of a very long corridor fill the list, and the oldest of them are long past. */
static void add_key(Presses *presses, Intent key) {
    if (presses->count == MAX_WAITING_KEYS)
        drop_oldest(presses, 1);
    presses->keys[presses->count++] = key;
}

static size_t alike_at_end(const Presses *presses, Direction direction) {
    size_t count = 0;
    while (count < presses->count &&
           presses->keys[presses->count - 1 - count].direction == direction)
        count++;
    return count;
}

static void press_to_step(Steering *steering, Intent key) {
    Presses *presses = &steering->presses;
    size_t alike = alike_at_end(presses, key.direction);
    if (steering->repeat.beats > 0 && alike > 0)
        presses->count -= alike - 1;
    else if (alike < MOST_ALIKE_STEPS && presses->count < MOST_WAITING_STEPS)
        add_key(presses, key);
}

/* Drops the waiting keys, so that the next one is for the cell where the racer is. */
static void halt(Steering *steering, const Race *race) {
    steering->presses.count = 0;
    steering->presses.from = (Arrival){race->predicted.cell, NOWHERE, race->predicted.stamp};
    steering->cell = race->predicted.cell;
    steering->heading = NOWHERE;
    steering->running = false;
}

/* The racer is somewhere unexpected at go, and after the server has corrected a step. */
static void find_racer(Steering *steering, const Race *race) {
    if (steering->cell != race->predicted.cell)
        halt(steering, race);
}

/* Taps at a row of junctions can have the rhythm of a held key. So repeats count as taps until they
 * are too fast for a finger, or one of them has no junction to be for. */
static void repeat_to_run(Steering *steering, Direction key, Lead lead) {
    steering->surely_held |=
        lead != LEAD_USUAL || key_repeat_is_too_fast_for_taps(&steering->repeat);
    if (steering->surely_held)
        steering->presses.count -= alike_at_end(&steering->presses, key);
}

static void turn_back(Steering *steering, const Race *race, Intent key) {
    /* The corridor may have doubled back under a key that is still down. */
    if (key_repeat_may_be_starting(&steering->repeat) &&
        ways_onward(&race->maze, steering->cell, steering->heading)) {
        steering->presses.count--;
        return;
    }
    halt(steering, race);
    add_key(&steering->presses, key);
}

static void press_to_run(Steering *steering, const Race *race, Intent key) {
    Presses *presses = &steering->presses;
    find_racer(steering, race);
    Direction before = presses->count ? presses->keys[presses->count - 1].direction : NOWHERE;
    add_key(presses, key);
    Turns turns = turns_read(presses, race);
    if (steering->repeat.beats > 0) {
        repeat_to_run(steering, key.direction, turns.last_lead);
        return;
    }
    steering->surely_held = false;
    /* A player who has been passing bends does not suddenly mean one. */
    bool is_turn = turns.count > 0 && turns.turns[turns.count - 1].key == presses->count - 1;
    if (turns.last_lead < LEAD_FAR && (is_turn || presses->bends_habit >= 0))
        return;

    bool follows_a_turn = is_turn && turns.count > 1 && before != key.direction;
    if (key.direction == direction_opposite(steering->heading) && !follows_a_turn) {
        turn_back(steering, race, key);
    } else if (key.direction == direction_opposite(before)) {
        presses->count -= 2; /* The player changed their mind. */
        add_key(presses, key);
    }
}

void steering_press(Steering *steering, const Race *race, Direction key, uint32_t clock_ms) {
    KeyRepeat *repeat = &steering->repeat;
    /* A repeat that is still waiting would carry the racer past the turn. */
    if (steering->controls == CONTROLS_STEP && repeat->beats > 0 && key != repeat->key)
        steering->presses.count -= alike_at_end(&steering->presses, repeat->key);
    key_repeat_note(repeat, key, clock_ms);
    if (steering->controls == CONTROLS_STEP)
        press_to_step(steering, (Intent){key, clock_ms});
    else
        press_to_run(steering, race, (Intent){key, clock_ms});
}

Turns steering_turns(const Steering *steering, const Race *race) {
    bool has_turns = steering->controls == CONTROLS_RUN && race_is_running(race);
    return has_turns ? turns_read(&steering->presses, race) : (Turns){0};
}

static Intent held_key(const Steering *steering, const Race *race, Sides ways) {
    const KeyRepeat *repeat = &steering->repeat;
    if (!(ways & repeat->key) ||
        !key_repeat_is_down(repeat, rules_stamp(&race->rules, &race->predicted, 0)))
        return (Intent){0};
    return (Intent){repeat->key, steering->running ? repeat->held_since_ms : repeat->pressed_ms};
}

static Intent next_to_step(Steering *steering, const Race *race) {
    Sides open = maze_exits(&race->maze, race->predicted.cell);
    /* A key that points at a wall is dropped, and costs no time. */
    while (steering->presses.count > 0) {
        Intent key = steering->presses.keys[0];
        drop_oldest(&steering->presses, 1);
        if (open & key.direction)
            return key;
    }
    /* Steps between repeats are guesses, so they are made only where a release overshoots little.
     */
    bool fills_gaps = key_repeat_is_settled(&steering->repeat) &&
                      key_repeat_nearly_keeps_pace(&steering->repeat, race->rules.step_ms);
    return fills_gaps ? held_key(steering, race, open) : (Intent){0};
}

static Intent take_turn(Steering *steering, const Race *race, Sides ways) {
    Presses *presses = &steering->presses;
    Turns turns = turns_read(presses, race);
    if (turns.count == 0) {
        bool held = steering->surely_held || key_repeat_is_settled(&steering->repeat);
        Intent key = held ? held_key(steering, race, ways) : (Intent){0};
        if (key.direction != NOWHERE)
            presses->count = 0;
        return key;
    }
    WaitingTurn turn = turns.turns[0];
    /* A racer who has stopped was set going by the newest key, whichever key gives the way. */
    uint32_t asked_ms = presses->keys[steering->running ? turn.key : presses->count - 1].asked_ms;
    presses->bends_habit = turns.bends_habit;
    drop_oldest(presses, turn.key + 1);
    return (Intent){turn.direction, asked_ms};
}

static Intent next_to_run(Steering *steering, const Race *race) {
    find_racer(steering, race);
    Sides ways = ways_onward(&race->maze, steering->cell, steering->heading);
    bool in_corridor = steering->running && sides_count(ways) == 1;
    Intent step = in_corridor ? (Intent){(Direction)ways, 0} : take_turn(steering, race, ways);
    if (step.direction == NOWHERE)
        return step;

    steering->cell = maze_neighbour(&race->maze, steering->cell, step.direction);
    steering->heading = step.direction;
    if (!in_corridor)
        steering->presses.from =
            (Arrival){steering->cell, step.direction,
                      rules_stamp(&race->rules, &race->predicted, step.asked_ms)};
    return step;
}

Intent steering_next(void *self, const Race *race) {
    Steering *steering = self;
    Intent step =
        (steering->controls == CONTROLS_STEP ? next_to_step : next_to_run)(steering, race);
    steering->running = step.direction != NOWHERE;
    return step;
}
