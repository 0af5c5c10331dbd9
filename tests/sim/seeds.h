/* How many worlds a simulation runs: MAZERACE_SEEDS=N asks for more than the usual few. */
#pragma once

#include <stdlib.h>

#include "base/text.h"
#include "tests/check.h"

static inline uint32_t seeds_wanted(uint32_t usual) {
    const char *wanted = getenv("MAZERACE_SEEDS");
    assert_true(!wanted || text_to_number(wanted, &usual));
    return usual;
}

typedef struct {
    const char *what;
    uint32_t count;
} Sighted;

/* Or the invariants would have held of nothing. */
static inline void assert_each_seen(const Sighted *seen, size_t kinds, uint32_t more_than) {
    for (size_t i = 0; i < kinds; i++)
        print_message("%u %s\n", seen[i].count, seen[i].what);
    for (size_t i = 0; i < kinds; i++)
        assert_true(seen[i].count > more_than);
}
