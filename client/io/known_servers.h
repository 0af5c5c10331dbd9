/* Whether to trust a server's certificate. Those that no authority vouches for are pinned on first
 * use, in $XDG_DATA_HOME/mazerace/known-servers. */
#pragma once

#include "net/address.h"

/* `is_signed` means that an authority signed it. A new pin is reported on standard error. */
bool known_servers_trust(const Address *address, const Fingerprint *shown, bool is_signed,
                         Problem *problem);
