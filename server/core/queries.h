/* Requests to read the records. The store writes the answers. */
#pragma once

#include "server/core/state.h"

void handle_get_board(Peer *peer, const Message *message);
void handle_get_boards(Peer *peer, const Message *message);
void handle_get_history(Peer *peer, const Message *message);
void handle_get_replay(Peer *peer, const Message *message);
void handle_get_splits(Peer *peer, const Message *message);
void handle_get_targets(Peer *peer, const Message *message);
