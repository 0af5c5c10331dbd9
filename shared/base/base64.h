/* Bytes as text, and back. */
#pragma once

#include "base/buffer.h"

/* Both append to their buffer. */
void base64_encode(const uint8_t *bytes, size_t length, Buffer *text);
bool base64_decode(const char *text, Buffer *bytes);
