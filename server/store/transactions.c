#include "server/store/transactions.h"

/* "Maze", to keep these advisory locks apart from any other program's. */
#define LOCK_KEY "(1298233957, CAST(? AS integer))"

void transaction_begin_read(Sql *sql, Transactions *transactions) {
    transactions->state = READING;
    sql_send(sql, POSTGRES("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"), "");
}

/* A transaction records its number, so whether it committed can be looked up. One that turns up
 * after it was given up, or after a later one, would set NULL, and so fails. */
void transaction_begin_write(Sql *sql, Transactions *transactions) {
    transactions->state = WRITING;
    sql_send(sql, "BEGIN" SQLITE(" IMMEDIATE"), "");
    sql_send(sql,
             POSTGRES("INSERT INTO writers AS old VALUES (?1, ?2, 0) ON CONFLICT (id) DO UPDATE"
                      " SET seen = now(), committed ="
                      " CASE WHEN ?2 > greatest(old.committed, old.given_up) THEN ?2 END"),
             "si", transactions->writer.text, ++transactions->number);
}

bool transaction_end(Sql *sql, Transactions *transactions) {
    bool commits = transactions->state == WRITING && !sql_failed(sql);
    if (commits)
        sql_run(sql, "COMMIT", "");
    else if (transactions->state == READING)
        sql_send(sql, POSTGRES("COMMIT"), "");
    transactions->state = NO_TRANSACTION;
    return commits && sql->error == SQL_AWAY;
}

/* It waits for the row, which the transaction holds for as long as it is open. */
bool transaction_was_committed(Sql *sql, const Transactions *transactions) {
    return sql_number(sql,
                      "INSERT INTO writers VALUES (?1, 0, ?2) ON CONFLICT (id)"
                      " DO UPDATE SET given_up = ?2 RETURNING committed = ?2",
                      "si", transactions->writer.text, transactions->number);
}

void transaction_lock(Sql *sql, Lock lock) {
    sql_send(sql, POSTGRES("SELECT pg_advisory_xact_lock" LOCK_KEY), "u", (uint32_t)lock);
}

void transaction_share_lock(Sql *sql, Lock lock) {
    sql_send(sql, POSTGRES("SELECT pg_advisory_xact_lock_shared" LOCK_KEY), "u", (uint32_t)lock);
}

bool transaction_try_lock(Sql *sql, Lock lock) {
    return sql_number(sql, "SELECT pg_try_advisory_xact_lock" LOCK_KEY, "u", (uint32_t)lock);
}

void transaction_share_lock_until_closed(Sql *sql, Lock lock) {
    sql_send(sql, POSTGRES("SELECT pg_advisory_lock_shared" LOCK_KEY), "u", (uint32_t)lock);
}

void transaction_lock_player(Sql *sql, AccountId player) {
    sql_send(sql, POSTGRES("SELECT FROM players WHERE id = ? FOR NO KEY UPDATE"), "i", player);
}
