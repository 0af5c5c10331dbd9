/* Charges what a peer does against the limits of its address. Where addresses are not limited, as
 * on loopback, each connection has allowances of its own. */
#pragma once

#include "server/core/session/peer.h"

/* Checks that a new peer may stay. A refusal with no message means: close without a reply. */
Refusal limits_check_connection(Peer *peer);

/* Closes a peer that came to a full server. It also fits a Deadline. */
void limits_turn_away(void *peer);

/* All the warnings that apply just now. */
Warnings limits_warnings(const PeerTable *peers);

/* Whether one more is allowed. Spends nothing. */
bool limits_has_left(Peer *peer, Allowance kind);

/* Spends one, if there is one. */
bool limits_allow(Peer *peer, Allowance kind);
void limits_refund(Peer *peer, Allowance kind);

/* Spends one, or refuses the request if there is none. */
bool limits_allow_or_refuse(Peer *peer, Allowance kind, const char *what);

/* A request that makes the server write a lot, as to a crowded room, counts as several. */
void limits_charge_output(Peer *peer, size_t bytes);

/* Refuses the request with this code, and says what the limit on `what` is. */
void limits_refuse(Peer *peer, ErrorCode code, const char *what, RateLimit limit);
