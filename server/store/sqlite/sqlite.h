/* Private to the store: SQLite behind sql.h. */
#pragma once

#include "server/store/sql.h"

/* Starts from a zeroed Sql. Pair with sql_close, also after an error. */
void sqlite_open(Sql *sql, const char *path, int flags, const char *vfs);
