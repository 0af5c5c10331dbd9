/* Takes a racer's `move`: puts its steps in order, has the rules judge each one, and answers. The
 * rule for a step is rules_step, in shared/game/rules.c. */
#pragma once

#include "server/core/session/peer.h"

Handler handle_move;

/* A move follows a dozen pointers, each to memory that has left the cache since the last move.
 * This asks for all of that memory at once, so that it arrives while the message is decoded. */
void moves_prefetch(const Peer *peer);
