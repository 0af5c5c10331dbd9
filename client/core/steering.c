#include "client/core/steering.h"

#include <string.h>

enum {
    SHORTEST_REPEAT_DELAY_MS = 150, /* before a held key first repeats */
    LONGEST_REPEAT_DELAY_MS = 750,
    FASTEST_TAP_MS = 60,         /* no finger taps one key faster */
    FASTEST_STEADY_TAP_MS = 110, /* no finger keeps a faster steady rhythm */
    SLOWEST_REPEAT_MS = 210,
    REPEAT_JITTER_MS = 12,
    SHORTEST_REPEAT_MS = 4, /* closer presses were typed earlier, and delivered together */
    MOST_ALIKE_IN_A_ROW = 3,
    SURELY_HELD_PRESSES = 6,
};

const char *const CONTROLS_NAMES[CONTROLS_COUNT] = {"run", "step"};

void steering_reset(Steering *steering) {
    *steering = (Steering){.controls = steering->controls};
}

static void enqueue(Steering *steering, Direction direction, uint32_t asked_ms) {
    if (steering->queued < STEERING_QUEUE)
        steering->queue[steering->queued++] = (Intent){direction, asked_ms};
}

static Intent dequeue(Steering *steering) {
    Intent first = steering->queue[0];
    memmove(steering->queue, steering->queue + 1, --steering->queued * sizeof(Intent));
    return first;
}

static size_t alike_at_end(const Steering *steering, Direction direction) {
    size_t count = 0;
    while (count < steering->queued &&
           steering->queue[steering->queued - 1 - count].direction == direction)
        count++;
    return count;
}

/* A held key pauses, and then repeats faster. Even tapping has no such pause. */
static bool began_like_a_hold(const KeyRepeat *repeat) {
    return repeat->delay_ms >= SHORTEST_REPEAT_DELAY_MS &&
           repeat->gap_ms + 2 * REPEAT_JITTER_MS < repeat->delay_ms;
}

/* The first two repeats come before there is a rhythm that shows the key to be held. */
static bool may_be_early_repeat(const KeyRepeat *repeat) {
    if (repeat->presses == 2)
        return repeat->delay_ms >= SHORTEST_REPEAT_DELAY_MS;
    return repeat->presses == 3 && repeat->gap_ms <= SLOWEST_REPEAT_MS && began_like_a_hold(repeat);
}

static void note_press(KeyRepeat *repeat, Direction key, uint32_t clock_ms) {
    uint32_t gap = clock_ms - repeat->pressed_ms;
    if (key != repeat->key || gap > LONGEST_REPEAT_DELAY_MS) {
        *repeat = (KeyRepeat){.key = key, .pressed_ms = clock_ms, .presses = 1};
        return;
    }
    if (gap < SHORTEST_REPEAT_MS)
        return;

    bool steady = gap <= SLOWEST_REPEAT_MS && gap_u32(gap, repeat->gap_ms) <= REPEAT_JITTER_MS;
    repeat->pressed_ms = clock_ms;
    repeat->gap_ms = gap;
    if (++repeat->presses == 2) {
        repeat->delay_ms = gap;
        return;
    }
    if (!repeat->held)
        repeat->held_since_ms = clock_ms;
    repeat->held = gap < FASTEST_TAP_MS ||
                   (steady && (gap <= FASTEST_STEADY_TAP_MS || began_like_a_hold(repeat)));
}

static void press_to_step(Steering *steering, Direction key, uint32_t clock_ms) {
    size_t alike = alike_at_end(steering, key);
    if (steering->repeat.held && alike > 0)
        steering->queued -= alike - 1;
    else if (alike < MOST_ALIKE_IN_A_ROW)
        enqueue(steering, key, clock_ms);
}

static void press_to_run(Steering *steering, Direction key, uint32_t clock_ms) {
    if (steering->repeat.held) { /* A held key is read at each junction, and not queued. */
        if (steering->queued == 1 && steering->queue[0].direction == key && steering->running)
            steering->queued = 0;
        return;
    }
    bool goes_back = steering->running && key == direction_opposite(steering->heading);
    if (goes_back && may_be_early_repeat(&steering->repeat))
        return; /* The corridor has doubled back under a key that may still be down. */

    if (alike_at_end(steering, direction_opposite(key)) > 0)
        steering->queued--; /* The player changed their mind about a queued turn. */
    bool is_queued = alike_at_end(steering, key) > 0;
    /* After a queued turn, the way back is just the turn after it, unless it is pressed twice. */
    if (goes_back && (steering->queued == 0 || is_queued)) {
        steering->queued = 0;
        steering->running = false;
    } else if (is_queued) {
        return;
    }
    enqueue(steering, key, clock_ms);
}

void steering_press(Steering *steering, Direction key, uint32_t clock_ms) {
    /* A repeat that is still waiting would carry the racer past the turn. */
    if (steering->controls == CONTROLS_STEP && steering->repeat.held && key != steering->repeat.key)
        steering->queued -= alike_at_end(steering, steering->repeat.key);
    note_press(&steering->repeat, key, clock_ms);
    (steering->controls == CONTROLS_STEP ? press_to_step : press_to_run)(steering, key, clock_ms);
}

/* A key that points at a wall is dropped, and costs no time. */
static Intent first_possible(Steering *steering, Sides open) {
    while (steering->queued > 0) {
        Intent intent = dequeue(steering);
        if (open & intent.direction)
            return intent;
    }
    return (Intent){0};
}

/* A held key counts until its next repeat is overdue, so slow repeats are as good as fast ones. */
static Intent held_key(const Steering *steering, Sides onward, uint32_t step_due_ms) {
    const KeyRepeat *repeat = &steering->repeat;
    uint32_t overdue_at = repeat->pressed_ms + repeat->gap_ms + REPEAT_JITTER_MS;
    if (!repeat->held || !(onward & repeat->key) || step_due_ms > overdue_at)
        return (Intent){0};
    return (Intent){repeat->key, steering->running ? repeat->held_since_ms : repeat->pressed_ms};
}

/* Steps between repeats are guesses, so they are made only where a release overshoots by little. */
static Intent next_to_step(Steering *steering, Sides open, uint32_t step_due_ms, uint32_t step_ms) {
    const KeyRepeat *repeat = &steering->repeat;
    bool fills_gaps = repeat->gap_ms > step_ms && repeat->gap_ms <= 2 * step_ms &&
                      repeat->gap_ms <= FASTEST_STEADY_TAP_MS && began_like_a_hold(repeat) &&
                      repeat->presses >= SURELY_HELD_PRESSES;
    Intent intent = first_possible(steering, open);
    return intent.direction || !fills_gaps ? intent : held_key(steering, open, step_due_ms);
}

static Intent next_to_run(Steering *steering, Sides open, uint32_t step_due_ms) {
    Sides onward = open & ~(Sides)direction_opposite(steering->heading);
    if (steering->running && sides_count(onward) == 1) {
        /* A key pressed for a bend is spent on it, or it would turn at the junction after. */
        if (steering->queued > 0 && steering->queue[0].direction == onward &&
            onward != steering->heading)
            dequeue(steering);
        return (Intent){(Direction)onward, 0};
    }
    /* A queued turn never sends a runner back, except out of a dead end. */
    Intent intent = first_possible(steering, steering->running && onward ? onward : open);
    return intent.direction ? intent : held_key(steering, onward, step_due_ms);
}

Intent steering_next(void *self, const Race *race) {
    Steering *steering = self;
    Sides open = maze_exits(&race->maze, race->predicted.cell);
    uint32_t due_ms = rules_stamp(&race->rules, &race->predicted, 0);
    Intent intent = steering->controls == CONTROLS_STEP
                        ? next_to_step(steering, open, due_ms, race->rules.step_ms)
                        : next_to_run(steering, open, due_ms);
    steering->running = intent.direction != NOWHERE;
    if (steering->running)
        steering->heading = intent.direction;
    return intent;
}
