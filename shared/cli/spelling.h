/* How alike two words are, for suggesting the one that was meant. */
#pragma once

#include "base/common.h"

/* The letters to add, drop or change, ignoring ASCII case. Only the first 63 bytes count. */
size_t spelling_distance(const char *a, const char *b);
