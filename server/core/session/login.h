/* From `hello` to `welcome`: finds out who a peer is, and what they may be called. */
#pragma once

#include "server/core/session/player.h"

void handle_hello(PlayerTable *players, Peer *peer, const Message *message);

/* Lets a new web spectator in at once, unless its address is banned. */
void login_web_spectator(PlayerTable *players, Peer *peer);
