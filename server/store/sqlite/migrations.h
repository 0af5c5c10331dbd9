/* The database's tables, as the migrations that build them from an empty file. */
#pragma once

#include "server/store/sql.h"

enum { APPLICATION_ID = 0x4D617A65 }; /* "Maze" */

/* The number of migrations. A database's user_version says how many it has had. */
extern const int64_t SCHEMA_VERSION;

/* Runs the remaining migrations in one transaction. */
void migrate(Sql *sql, int64_t from_version);
