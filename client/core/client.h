/* One player's side of the protocol, without I/O or a clock. The terminal and the bots share it. */
#pragma once

#include "client/core/connection.h"

void client_receive(Client *client, const uint8_t *bytes, size_t length, Millis now);

/* Call after any input, and at the deadline that it returns, which may be NEVER. */
Millis client_tick(Client *client, Millis now);
