/* Renaming a player. The store changes the records, and then the server changes what it holds. */
#pragma once

#include "server/core/admin/admin.h"

AdminHandler handle_admin_rename;

/* Changes what this server holds, once the store has renamed a player. */
void rename_follow(Admin *admin, const char *old_name, const char *new_name);
