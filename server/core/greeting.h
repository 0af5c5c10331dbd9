/* From `knock` to `welcome`: finding out who a peer is, and what they may be called. */
#pragma once

#include "server/core/state.h"

void handle_knock(Peer *peer, const Message *message);
void handle_hello(Peer *peer, const Message *message);

/* Welcomes the peer as a nameless guest, because the store has not answered in time. */
void greeting_give_up(Peer *peer);

/* Does nothing for a peer that is not being greeted. */
void greeting_drop(Peer *peer);
