/* The link that invites someone to play in a browser, and its QR code. */
#pragma once

#include "server/core/room/room.h"

Handler handle_get_link;
