/* Private to the store: transactions, and the locks that keep servers out of each other's way.
 * SQLite has one writer, so the locks do nothing there. */
#pragma once

#include "server/store/sql.h"

typedef struct {
    enum { NO_TRANSACTION, READING, WRITING } state;
    Token writer;   /* names this process in the table `writers` */
    int64_t number; /* of the latest that wrote */
} Transactions;

/* All its queries see the same moment. */
void transaction_begin_read(Sql *sql, Transactions *transactions);

/* Each query sees what others have committed by then, so lock first and read afterwards. */
void transaction_begin_write(Sql *sql, Transactions *transactions);

/* Commits, if one is open. Returns true if the connection was lost with the answer. */
bool transaction_end(Sql *sql, Transactions *transactions);

/* Finds that answer out, on a new connection. If it is no, the commit can no longer happen. */
bool transaction_was_committed(Sql *sql, const Transactions *transactions);

/* A lock lasts until the transaction ends. They are taken in this order, and the rows of players
 * and then of boards come after LOCK_RECORDS. */
typedef enum {
    LOCK_IMPORT,
    LOCK_SCHEMA,
    LOCK_RECORDS,
    LOCK_REPORTS,
    LOCK_LEDGER,
    LOCK_SERVERS
} Lock;
void transaction_lock(Sql *sql, Lock lock);
void transaction_share_lock(Sql *sql, Lock lock);
bool transaction_try_lock(Sql *sql, Lock lock); /* only for PostgreSQL */

/* This one lasts as long as the connection. */
void transaction_share_lock_until_closed(Sql *sql, Lock lock);

/* Guards all of one player's rows. Lock several in the order of their IDs. */
void transaction_lock_player(Sql *sql, AccountId player);
