/* Requests to read leaderboards, histories and replays. The store writes the answers. */
#pragma once

#include "server/core/session/peer.h"

Handler handle_get_board, handle_get_boards, handle_get_splits, handle_get_targets,
    handle_get_stats, handle_get_ratings, handle_get_recent;

/* These return the job that will answer, or NULL if the request was refused. */
StoreJob *queries_ask_for_history(Peer *peer, const GetHistory *wanted);
StoreJob *queries_ask_for_replay(Peer *peer, const GetReplay *wanted);
