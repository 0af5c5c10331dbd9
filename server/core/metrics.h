/* Counting what a server does, for whoever monitors it. server.h has the side that is read. */
#pragma once

#include "server/core/state.h"

void metrics_count_refusal(Server *server, const char *code);
