/* What an admin does to players and rooms. Each is answered once it is in the audit log. */
#pragma once

#include "server/core/admin/admin.h"

AdminHandler handle_admin_announce, handle_admin_kick, handle_admin_mute, handle_admin_unmute,
    handle_admin_ban, handle_admin_unban, handle_admin_close_room, handle_admin_reset,
    handle_admin_grant, handle_admin_revoke, handle_admin_backup;
