/* The tokens behind this user's names: one private file for each name on each server, under
 * $XDG_DATA_HOME/mazerace/identities. A file's one line is also what is exported. */
#pragma once

#include "client/core/client.h"
#include "net/address.h"

#define IDENTITY_MARK "mazerace-identity"

typedef struct {
    Token server;
    Token token;
    AddressText address; /* where the server first accepted it; "-" until one has */
    char name[NAME_SIZE];
} Identity;

/* Returns a keyring that uses those files. It borrows the address, which it only notes in them. */
Keyring identities_keyring(const Address *address, bool claims);

bool identity_parse(const char *line, Identity *identity, Problem *problem);

/* Appends one line, with its line break. */
void identity_format(const Identity *identity, Buffer *out);

/* Without `replace`, refuses to overwrite another token that its server has accepted. */
bool identity_import(const Identity *identity, bool replace, Problem *problem);

/* Calls back for each identity that a server has accepted. */
bool identities_each(void (*visit)(void *context, const Identity *identity), void *context,
                     Problem *problem);
