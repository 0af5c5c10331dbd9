/* An operating error, as a sentence for a person. */
#pragma once

#include "base/common.h"

typedef struct {
    char text[640];
} Problem;

/* Always returns false, so a check can end with `return problem_set(...)`. The sentence may quote
 * a user's text: anything in it that could drive a terminal is replaced. */
bool problem_set(Problem *problem, const char *format, ...) PRINTF_LIKE(2, 3);

bool check_range(const char *what, uint32_t value, uint32_t low, uint32_t high, Problem *problem);
