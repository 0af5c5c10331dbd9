/* What a room's members ask for, other than moves and settings. */
#pragma once

#include "server/core/session/peer.h"

Handler handle_leave, handle_say, handle_role, handle_ready, handle_forfeit, handle_restart,
    handle_start, handle_cancel, handle_add_bot, handle_kick;
