/* Makes sure that a command means the player that it names. A shell splits `ban Bo Li` into the
 * name "Bo" and the reason "Li", though there may be a player called "Bo Li". */
#pragma once

#include "server/core/admin/admin.h"

/* `is_known` says whether anyone is using the name, or has claimed it. */
typedef void NamedCommand(Admin *admin, Peer *peer, const AdminRequest *request, bool is_known);

/* Refuses an ambiguous command. Otherwise it runs the command, now or once the store has answered.
 */
void name_check_and_run(Admin *admin, Peer *peer, const AdminRequest *request,
                        NamedCommand *command);
