/* Charging what a peer does against the limits of its connection and its address. */
#pragma once

#include "server/core/state.h"

/* Has no code if the peer, which has just been counted, may stay. With no message, it is not worth
 * telling. */
Refusal limits_objection_to_connecting(Peer *peer);

/* Whether the address has one more of these left. Where addresses are not limited, as on loopback,
 * each connection has an allowance of its own. */
bool limits_has_left(Peer *peer, Allowance kind);

/* Spends one, if there is one. */
bool limits_allow(Peer *peer, Allowance kind);
void limits_refund(Peer *peer, Allowance kind);

/* The same, refusing the request if there is none. */
bool limits_allow_or_refuse(Peer *peer, Allowance kind, const char *what);

/* A request that makes the server write a lot, as to a crowded room, counts as several. */
void limits_charge_output(Peer *peer, size_t bytes);

/* Refuses the request with this code, and says what the limit on `what` is. */
void limits_refuse(Peer *peer, ErrorCode code, const char *what, RateLimit limit);

/* Whether tokens and invitations may count on this connection. */
bool limits_trust(const Peer *peer);
