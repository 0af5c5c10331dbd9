/* Renaming a player. The store changes the records, and then the server changes what it holds. */
#pragma once

#include "server/core/admin/admin.h"

AdminHandler handle_admin_rename;
