/* Private to the store: PostgreSQL behind sql.h. */
#pragma once

#include "server/store/sql.h"
#include "server/store/store.h"

/* Starts from a zeroed Sql. Pair with sql_close, also after a failure. */
bool postgres_open(Sql *sql, const char *url, StoreLog *log, Problem *problem);

/* Connects again if need be, or else sets the error SQL_AWAY. Unless it `insists`, it soon returns,
 * and the attempt goes on meanwhile. */
void postgres_reconnect(Sql *sql, bool insists);

/* Lifts the timeouts for slow work, until it is called with false. Call it outside a transaction.
 */
void postgres_allow_slow_work(Sql *sql, bool allows);

/* The cause of the last error, for the server's host. It may name the database's address. */
const char *postgres_cause(const Sql *sql);

/* Sends rows, after a script that is a COPY FROM STDIN. No bytes end the copy. */
void postgres_copy(Sql *sql, const Buffer *rows);
