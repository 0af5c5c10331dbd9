/* A fuzzer's input as a series of choices. */
#pragma once

#include "base/common.h"

typedef struct {
    const uint8_t *bytes;
    size_t left;
} Script;

/* Takes up to `*length` bytes, and says how many there were. */
static inline const uint8_t *script_take(Script *script, size_t *length) {
    *length = earliest(*length, script->left);
    script->bytes += *length;
    script->left -= *length;
    return script->bytes - *length;
}

/* One byte as a number below `count`, counted from '0' so that a seed can be text. 0 at the end. */
static inline uint32_t script_choose(Script *script, size_t count) {
    size_t length = 1;
    const uint8_t *byte = script_take(script, &length);
    return length ? (uint32_t)((uint8_t)(*byte - '0') % count) : 0;
}

#define SCRIPT_PICK(script, table) ((table)[script_choose(script, COUNT_OF(table))])
