/* Percentiles of very many durations, in fixed memory and to within 1%. */
#pragma once

#include "base/common.h"

typedef uint64_t Micros;

enum { HISTOGRAM_BUCKETS = 26 * 128 };

typedef struct {
    uint64_t total;
    uint64_t counts[HISTOGRAM_BUCKETS];
} Histogram;

/* All zeroes to begin with. */
typedef struct {
    Histogram all;
    Histogram window;
    Micros window_ends;
    Histogram window_p99s;
} Timings;

void timings_add(Timings *timings, Micros now, Micros duration);

/* Both are 0 without a sample. */
double timings_percentile_ms(const Timings *timings, uint32_t percent);

/* The median of each half second's 99th percentile, which one stall of the machine cannot move. */
double timings_typical_p99_ms(const Timings *timings);
