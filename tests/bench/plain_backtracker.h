/* The baseline: a backtracker as one would first write it, with an explicit stack. */
#pragma once

#include <stdint.h>

/* Returns the wall bytes, which the caller frees. */
uint8_t *plain_backtracker(int width, int height, uint64_t seed);
