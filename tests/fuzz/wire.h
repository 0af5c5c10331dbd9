/* What must hold of the pre-scan, the reader and the codec, on either route. */
#pragma once

#include "protocol/schema.h"

void check_stream(const uint8_t *data, size_t size, Route route, size_t max_size);
