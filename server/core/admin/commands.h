/* What an admin does to players and rooms. Each is answered once it is in the audit log. */
#pragma once

#include "server/core/admin/admin.h"

AdminHandler handle_admin_announce, handle_admin_kick, handle_admin_mute, handle_admin_unmute,
    handle_admin_ban, handle_admin_unban, handle_admin_close_room, handle_admin_reset,
    handle_admin_grant, handle_admin_revoke, handle_admin_backup;

/* These also carry out, on this server, what was ordered on another. `sender` may be NULL. */
uint32_t commands_announce(const Admin *admin, const Peer *sender, const char *text);
void commands_expel_name(const Admin *admin, const char *key, const char *why);
void commands_follow_rule(Admin *admin, const ServerNotice *notice);
