/* What must hold of the pre-scan, the reader and the codec, on either recipient. */
#pragma once

#include "protocol/schema.h"

void check_stream(const uint8_t *data, size_t size, Recipient recipient, size_t max_size);
