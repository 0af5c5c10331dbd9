/* From `hello` to `welcome`: finds out who a peer is, and what they may be called. */
#pragma once

#include "server/core/session/player.h"

void handle_hello(PlayerTable *players, Peer *peer, const Message *message);

/* Applies the limits to a new connection. A web spectator is let in at once, unless it is banned.
 */
void login_admit(PlayerTable *players, Peer *peer);
