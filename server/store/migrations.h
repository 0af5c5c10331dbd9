/* The database's tables, as the steps that lead to them from an empty file. */
#pragma once

#include "server/store/sql.h"

enum { APPLICATION_ID = 0x4D617A65 }; /* "Maze" */

/* How many steps there are. A database's user_version says how many it has taken. */
extern const int64_t SCHEMA_VERSION;

/* Takes the remaining steps, all or none. */
void migrate(Sql *sql, int64_t from_version);
