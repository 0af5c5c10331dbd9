#include "client/core/key_repeat.h"

enum {
    SHORTEST_REPEAT_DELAY_MS = 150, /* before a held key first repeats */
    LONGEST_REPEAT_DELAY_MS = 750,
    FASTEST_TAP_MS = 60,         /* no finger taps one key faster */
    FASTEST_STEADY_TAP_MS = 110, /* no finger keeps a faster steady rhythm */
    SLOWEST_REPEAT_MS = 210,
    REPEAT_JITTER_MS = 12,
    SHORTEST_REPEAT_MS = 4, /* closer presses were typed earlier, and delivered together */
    SURE_BEATS = 3,
};

/* A held key pauses, and then repeats faster. Even tapping has no such pause. */
static bool began_like_a_hold(const KeyRepeat *repeat) {
    return repeat->delay_ms >= SHORTEST_REPEAT_DELAY_MS &&
           repeat->gap_ms + 2 * REPEAT_JITTER_MS < repeat->delay_ms;
}

void key_repeat_note(KeyRepeat *repeat, Direction key, uint32_t clock_ms) {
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
    if (repeat->beats == 0)
        repeat->held_since_ms = clock_ms;
    bool in_rhythm = gap < FASTEST_TAP_MS ||
                     (steady && (gap <= FASTEST_STEADY_TAP_MS || began_like_a_hold(repeat)));
    repeat->beats = in_rhythm ? repeat->beats + 1 : 0;
}

bool key_repeat_may_be_starting(const KeyRepeat *repeat) {
    if (repeat->presses == 2)
        return repeat->delay_ms >= SHORTEST_REPEAT_DELAY_MS;
    return repeat->presses == 3 && repeat->gap_ms <= SLOWEST_REPEAT_MS && began_like_a_hold(repeat);
}

bool key_repeat_is_too_fast_for_taps(const KeyRepeat *repeat) {
    return repeat->beats >= SURE_BEATS &&
           repeat->pressed_ms - repeat->held_since_ms < (repeat->beats - 1) * FASTEST_TAP_MS;
}

bool key_repeat_is_settled(const KeyRepeat *repeat) {
    return repeat->beats >= SURE_BEATS && began_like_a_hold(repeat);
}

bool key_repeat_nearly_keeps_pace(const KeyRepeat *repeat, uint32_t step_ms) {
    return repeat->gap_ms > step_ms &&
           repeat->gap_ms <= min_u32(2 * step_ms, FASTEST_STEADY_TAP_MS);
}

bool key_repeat_is_down(const KeyRepeat *repeat, uint32_t clock_ms) {
    return repeat->beats > 0 && clock_ms <= repeat->pressed_ms + repeat->gap_ms + REPEAT_JITTER_MS;
}
