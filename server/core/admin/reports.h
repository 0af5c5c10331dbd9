/* An admin's questions. They change nothing, so they are not audited. */
#pragma once

#include "server/core/admin/admin.h"

AdminHandler handle_admin_rooms, handle_admin_players, handle_admin_marks;
Handler handle_admin_audit;
