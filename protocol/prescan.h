/* Finds where a MessagePack value ends, without allocating. msgpack-c allocates for a declared
 * count before it sees any element, so only bytes that have passed here may reach it. */
#pragma once

#include "base/common.h"

typedef enum {
    SCAN_COMPLETE,
    SCAN_PARTIAL, /* good so far, and more is needed */
    SCAN_MALFORMED,
    SCAN_TOO_LARGE,
    SCAN_TOO_DEEP,
} ScanStatus;

enum { DEEPEST_SCAN = 16 };

/* Scans the array at the start of `bytes`, and sets `*size` when it is complete. A value that
 * declares more than `max_size` bytes can hold is refused at once, before the rest arrives. */
ScanStatus prescan(const uint8_t *bytes, size_t length, size_t max_size, size_t *size);

/* Like prescan, with a depth limit of the caller's choice, up to DEEPEST_SCAN. */
ScanStatus prescan_to_depth(const uint8_t *bytes, size_t length, size_t max_size, size_t max_depth,
                            size_t *size);
