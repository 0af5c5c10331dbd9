/* How alike two words are, for suggesting the one that was meant. */
#pragma once

#include "base/common.h"

/* Returns the edit distance, ignoring ASCII case. Only the first 63 bytes count. */
size_t spelling_distance(const char *a, const char *b);
