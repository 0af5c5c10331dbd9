/* A visitor's client runs on the server's machine, and ends when their ssh connection does. The
 * next one has no session to resume with, so the server recognises the visitor instead. */
#pragma once

#include "server/core/session/player.h"

/* Stands for the name that was asked for together with the key, or with the address if there is no
 * key. A visitor's bots all get one other token. It is empty unless the peer came over ssh. */
Token ssh_visitor_identify(const Peer *peer, const Hello *hello);

/* Returns the seated player that this visitor was before, or NULL. */
Player *ssh_visitor_find_seated(const PlayerTable *players, const Peer *peer, const Hello *hello);
