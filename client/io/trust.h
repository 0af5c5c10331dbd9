/* Where a client may connect, and which certificate it must find there. The address that the user
 * gave is pinned on the disk. One that a server gave is held to that server's word, in memory. */
#pragma once

#include "client/core/route.h"
#include "net/conn.h"

/* Set `first`, and leave the rest zero. */
typedef struct {
    Address first;
    Fingerprint first_fingerprint;
    bool has_left_machine, has_used_tls;
} Trust;

/* Fails for a destination that is no address, or that the client must not go to. */
bool trust_find_address(const Trust *trust, const Destination *destination, Address *address,
                        Problem *problem);

/* Call before anything is sent. `address` is as trust_find_address gave it. */
bool trust_check(Trust *trust, const Address *address, const Conn *conn, Problem *problem);

/* The certificate that trust_check would accept there with no authority's word. It may be empty. */
const Fingerprint *trust_wanted(const Trust *trust, const Address *address);

bool trust_is_first(const Trust *trust, const Address *address);

/* Parses an address from a server. It allows nothing that could run in a shell. */
bool trust_parse_address(const char *text, uint16_t default_port, Address *address);
