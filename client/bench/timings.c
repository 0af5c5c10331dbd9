#include "client/bench/timings.h"

#include <string.h>

enum { WINDOW_US = 500 * 1000, BUCKETS_TO_DOUBLE = 128 };

/* Exact up to 255 µs. From there each doubling is cut into equal buckets. */
static size_t bucket_of(Micros duration) {
    size_t halvings = 0;
    for (; duration / 2 >= BUCKETS_TO_DOUBLE; duration /= 2)
        halvings++;
    size_t bucket = halvings * BUCKETS_TO_DOUBLE + (size_t)duration;
    return bucket < HISTOGRAM_BUCKETS ? bucket : HISTOGRAM_BUCKETS - 1;
}

static Micros longest_in(size_t bucket) {
    size_t halvings = bucket < BUCKETS_TO_DOUBLE ? 0 : bucket / BUCKETS_TO_DOUBLE - 1;
    return ((Micros)(bucket - halvings * BUCKETS_TO_DOUBLE + 1) << halvings) - 1;
}

static void count(Histogram *histogram, Micros duration) {
    histogram->counts[bucket_of(duration)]++;
    histogram->total++;
}

static Micros percentile(const Histogram *histogram, uint32_t percent) {
    uint64_t rank = (histogram->total * percent + 99) / 100;
    size_t bucket = 0;
    for (uint64_t below = histogram->counts[0]; below < rank;)
        below += histogram->counts[++bucket];
    return longest_in(bucket);
}

void timings_add(Timings *timings, Micros now, Micros duration) {
    if (now >= timings->window_ends) {
        if (timings->window.total > 0)
            count(&timings->window_p99s, percentile(&timings->window, 99));
        memset(&timings->window, 0, sizeof timings->window);
        timings->window_ends = now + WINDOW_US;
    }
    count(&timings->all, duration);
    count(&timings->window, duration);
}

double timings_percentile_ms(const Timings *timings, uint32_t percent) {
    return (double)percentile(&timings->all, percent) / 1000;
}

double timings_typical_p99_ms(const Timings *timings) {
    if (timings->window_p99s.total == 0)
        return timings_percentile_ms(timings, 99);
    return (double)percentile(&timings->window_p99s, 50) / 1000;
}
