/* Small definitions that every layer uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_index, first_argument) \
    __attribute__((format(printf, format_index, first_argument)))

enum { EXIT_USAGE = 2 };

/* A moment on a monotonic clock whose origin means nothing. */
typedef uint64_t Millis;
#define NEVER UINT64_MAX

/* A number or flag that may be left out. All zeroes is "left out". */
typedef struct {
    bool set;
    uint32_t value;
} Optional;

static inline Optional some(uint32_t value) {
    return (Optional){true, value};
}

/* A flag that the wire leaves out unless it is true. */
static inline Optional only_if(bool flag) {
    return (Optional){flag, flag};
}

static inline uint32_t value_or(Optional optional, uint32_t fallback) {
    return optional.set ? optional.value : fallback;
}

static inline bool optional_equals(Optional a, Optional b) {
    return a.set == b.set && (!a.set || a.value == b.value);
}

static inline uint32_t min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline int compare_u32(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

static inline uint32_t gap_u32(uint32_t a, uint32_t b) {
    return a > b ? a - b : b - a;
}

/* Returns `low` if it is greater than `high`. */
static inline int clamp_int(int value, int low, int high) {
    value = value > high ? high : value;
    return value < low ? low : value;
}

/* Returns 0 for a start in the future. The start may have wrapped round to before time 0. */
static inline uint32_t millis_since(Millis start, Millis now) {
    return (int64_t)(now - start) > 0 ? (uint32_t)(now - start) : 0;
}

static inline Millis earliest(Millis a, Millis b) {
    return a < b ? a : b;
}
