/* Checks what a `hello` offers as proof: a player's key, the server's password or the admin token.
 * It checks bans too. */
#pragma once

#include "server/core/session/player.h"

/* Sends the challenge that a `hello` can then sign. */
Handler handle_knock;

/* A `hello` with no key or token passes, and leaves `key` unset. */
bool credentials_read_key(const Peer *peer, const Hello *hello, PlayerKey *key, Problem *problem);

Refusal credentials_check_password(Peer *peer, const Hello *hello);
Refusal credentials_check_admin_token(Peer *peer, const char *given);

/* `name` is NULL for a peer that has none. `problem` holds the message. */
Refusal credentials_check_bans(const PlayerTable *players, const Peer *peer, const char *name,
                               Problem *problem);
