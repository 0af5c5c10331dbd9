/* Taking up what the store kept: bans, roles and events. */
#pragma once

#include "server/core/state.h"

/* Queues the job. If it fails, server_load_problem says why. */
void loading_begin(Server *server);
