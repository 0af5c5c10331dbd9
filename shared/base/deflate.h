/* zlib streams, from and to buffers. */
#pragma once

#include "base/buffer.h"

void deflate_append(const Buffer *plain, Buffer *out);

void gzip_append(const uint8_t *bytes, size_t length, Buffer *out);

/* Fails unless `bytes` is exactly one whole stream, of at most `max_bytes` once unpacked. */
bool inflate_append(const uint8_t *bytes, size_t length, size_t max_bytes, Buffer *out);
