#include "client/core/steering.h"

#include <string.h>

enum {
    LONGEST_REPEAT_DELAY_MS = 750, /* before a held key first repeats */
    FASTEST_TAP_MS = 60,           /* no finger taps one key faster */
    SLOWEST_REPEAT_MS = 210,
    REPEAT_JITTER_MS = 12,
    SHORTEST_REPEAT_MS = 4, /* closer presses were typed earlier, and delivered together */
    MOST_ALIKE_IN_A_ROW = 3,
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

/* Notes the press, and returns whether it follows another of the same key closely. */
static bool note_press(Steering *steering, Direction key, uint32_t clock_ms) {
    uint32_t gap = clock_ms - steering->last_key_ms;
    bool again = key == steering->last_key && gap <= LONGEST_REPEAT_DELAY_MS;
    if (again && gap < SHORTEST_REPEAT_MS)
        return true;

    bool steady =
        gap <= SLOWEST_REPEAT_MS && gap_u32(gap, steering->last_gap_ms) <= REPEAT_JITTER_MS;
    bool held = again && steering->last_gap_ms > 0 && (gap < FASTEST_TAP_MS || steady);
    if (held && !steering->held)
        steering->held_since_ms = clock_ms;
    steering->held = held;
    steering->last_key = key;
    steering->last_key_ms = clock_ms;
    steering->last_gap_ms = again ? gap : 0;
    return again;
}

static void press_to_step(Steering *steering, Direction key, uint32_t clock_ms) {
    size_t alike = alike_at_end(steering, key);
    if (steering->held && alike > 0)
        steering->queued -= alike - 1;
    else if (alike < MOST_ALIKE_IN_A_ROW)
        enqueue(steering, key, clock_ms);
}

static void press_to_run(Steering *steering, Direction key, uint32_t clock_ms, bool again) {
    if (steering->held) { /* It is read at each junction, so it needs no place in the queue. */
        if (steering->queued == 1 && steering->queue[0].direction == key && steering->running)
            steering->queued = 0;
        return;
    }
    if (alike_at_end(steering, key) > 0)
        return;
    if (alike_at_end(steering, direction_opposite(key)) > 0) {
        steering->queued--; /* A change of mind about a turn not yet taken. */
    } else if (steering->queued == 0 && key == direction_opposite(steering->heading)) {
        if (again && steering->running)
            return; /* A held key's first repeat, in a corridor that has doubled back. */
        steering->running = false;
    }
    enqueue(steering, key, clock_ms);
}

void steering_press(Steering *steering, Direction key, uint32_t clock_ms) {
    bool again = note_press(steering, key, clock_ms);
    if (steering->controls == CONTROLS_STEP)
        press_to_step(steering, key, clock_ms);
    else
        press_to_run(steering, key, clock_ms, again);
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
    uint32_t overdue_at = steering->last_key_ms + steering->last_gap_ms + REPEAT_JITTER_MS;
    if (!steering->held || !(onward & steering->last_key) || step_due_ms > overdue_at)
        return (Intent){0};
    return (Intent){steering->last_key,
                    steering->running ? steering->held_since_ms : steering->last_key_ms};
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
    if (steering->controls == CONTROLS_STEP)
        return first_possible(steering, open);

    Intent intent = next_to_run(steering, open, rules_stamp(&race->rules, &race->predicted, 0));
    steering->running = intent.direction != NOWHERE;
    if (steering->running)
        steering->heading = intent.direction;
    return intent;
}
