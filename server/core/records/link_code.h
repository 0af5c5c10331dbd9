/* Gives a name's owner a one-time code, with which another key can come to own the name too. */
#pragma once

#include "server/core/session/peer.h"

Handler handle_get_link_code;
