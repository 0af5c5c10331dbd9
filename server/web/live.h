/* /live: a connection that passes on what the core tells a spectator, and ignores its own input. */
#pragma once

#include "server/io/pump.h"
#include "server/web/request.h"
#include "server/web/task_queue.h"

/* Takes ownership of the Conn. */
void live_open(Pump *pump, TaskQueue *tasks, Conn *conn, const Address *address,
               const HttpRequest *request);
