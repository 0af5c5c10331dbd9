/* /metrics, in Prometheus's text format. docs/reference/web-api.md lists them. */
#pragma once

#include "server/web/state.h"

void metrics_print(const Web *web, Buffer *out);
