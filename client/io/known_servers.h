/* Whether to trust a server's certificate. Those that no authority vouches for are pinned on first
 * use, in $XDG_DATA_HOME/mazerace/known-servers. */
#pragma once

#include "net/address.h"

/* `is_signed` says that an authority signed it for this host. Tells of a new pin on standard error.
 */
bool known_servers_trust(const Address *address, const Fingerprint *shown, bool is_signed,
                         Problem *problem);
