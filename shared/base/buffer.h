/* A growing run of bytes. All zeroes is an empty buffer. */
#pragma once

#include "base/common.h"

typedef struct {
    uint8_t *bytes;
    size_t length;
    size_t capacity;
} Buffer;

/* Bytes that are held somewhere else. */
typedef struct {
    const uint8_t *bytes;
    size_t length;
} Blob;

void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends item `index` of `count` with what goes before it, as in "a, b and c". */
void buffer_add_listed(Buffer *buffer, const char *item, size_t index, size_t count,
                       const char *conjunction);

/* The contents as a C string, valid until the buffer next changes. */
const char *buffer_text(Buffer *buffer);

/* Drops the first `length` bytes. A large buffer that empties gives its memory back. */
void buffer_consume(Buffer *buffer, size_t length);

/* Leaves an empty buffer that can be used again. */
void buffer_free(Buffer *buffer);

/* Appends text to a URL. It escapes all but the unreserved characters and those in `kept`. */
void url_add_escaped(Buffer *url, const char *text, const char *kept);
