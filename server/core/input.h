/* Turns a peer's bytes into messages for dispatch.c, and holds back those that have to wait. */
#pragma once

#include "server/core/session/peer.h"

void input_receive(Peer *peer, const uint8_t *bytes, size_t length);
