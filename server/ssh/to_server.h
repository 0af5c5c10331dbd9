/* The gateway's messages to the server. */
#pragma once

#include "server/ssh/channel.h"

void server_tell(GatewayNews kind, const char *text);

/* Passes on a connection that a visitor's client has made, with what the gateway knows of the
 * visitor. So the client itself is never believed. `key_hash` may be NULL. */
void server_hand_over(int socket, const char *address, const uint8_t *key_hash);
