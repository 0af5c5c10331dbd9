#include "protocol/prescan.h"

#include "protocol/messages.h"

/* What follows a value's first byte: a big-endian count, then a payload or nested values. */
typedef struct {
    uint8_t count_bytes;
    uint8_t fixed_bytes;
    uint8_t values_per_count; /* 0 when the count is of payload bytes */
} Format;

enum {
    FIXMAP = 0x80,
    FIXARRAY = 0x90,
    FIXSTR = 0xA0,
    NIL = 0xC0,
    NEVER_USED = 0xC1,
    ARRAY_16 = 0xDC,
    ARRAY_32 = 0xDD,
    NEGATIVE_FIXINT = 0xE0,
};

/* clang-format off */
static const Format FORMATS[NEGATIVE_FIXINT - NIL] = {
    {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0},             /* nil, never used, false, true */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* bin */
    {1, 1, 0}, {2, 1, 0}, {4, 1, 0},                        /* ext */
    {0, 4, 0}, {0, 8, 0},                                   /* float */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* uint */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* int */
    {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0}, {0, 17, 0}, /* fixext */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* str */
    {2, 0, 1}, {4, 0, 1},                                   /* array */
    {2, 0, 2}, {4, 0, 2},                                   /* map */
};
/* clang-format on */

/* Also gives the count that the short forms hold in their first byte. */
static Format format_of(uint8_t first, uint64_t *count) {
    *count = 0;
    if (first < FIXMAP || first >= NEGATIVE_FIXINT)
        return (Format){0};
    if (first >= NIL)
        return FORMATS[first - NIL];
    *count = first & (first < FIXSTR ? 0x0F : 0x1F);
    return (Format){.values_per_count = first < FIXARRAY ? 2 : first < FIXSTR};
}

static bool starts_array(uint8_t first) {
    return (first >= FIXARRAY && first < FIXSTR) || first == ARRAY_16 || first == ARRAY_32;
}

ScanStatus prescan(const uint8_t *bytes, size_t length, size_t max_size, size_t *size) {
    return prescan_to_depth(bytes, length, max_size, MESSAGE_MAX_DEPTH, size);
}

ScanStatus prescan_to_depth(const uint8_t *bytes, size_t length, size_t max_size, size_t max_depth,
                            size_t *size) {
    if (length > 0 && !starts_array(bytes[0]))
        return SCAN_MALFORMED;

    uint64_t owed = 1;                   /* values still to come, at any depth */
    uint64_t owed_outside[DEEPEST_SCAN]; /* `owed` at which each open container ends */
    size_t depth = 0;
    uint64_t at = 0;
    while (owed > 0) {
        if (at >= length)
            return SCAN_PARTIAL;
        if (bytes[at] == NEVER_USED)
            return SCAN_MALFORMED;
        uint64_t count;
        Format format = format_of(bytes[at++], &count);
        if (at + format.count_bytes > length)
            return SCAN_PARTIAL;
        for (unsigned i = 0; i < format.count_bytes; i++)
            count = count << 8 | bytes[at++];

        owed--;
        if (format.values_per_count) {
            if (depth == max_depth || depth == DEEPEST_SCAN)
                return SCAN_TOO_DEEP;
            owed_outside[depth++] = owed;
            owed += count * format.values_per_count;
        } else {
            at += count + format.fixed_bytes;
        }
        if (at + owed > max_size) /* Each value takes at least a byte. */
            return SCAN_TOO_LARGE;
        while (depth > 0 && owed == owed_outside[depth - 1])
            depth--;
    }
    if (at > length)
        return SCAN_PARTIAL;
    *size = (size_t)at;
    return SCAN_COMPLETE;
}
