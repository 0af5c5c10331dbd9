/* PostgreSQL's tables, as the migrations that build them in an empty schema. */
#pragma once

#include "server/store/sql.h"

/* Call it in a transaction. It runs the remaining migrations, and keeps other servers from doing so
 * until that ends. Returns false, with the reason, for a schema that is newer or not mazerace's. */
bool postgres_migrate(Sql *sql, Problem *problem);
