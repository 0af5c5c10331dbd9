#include "server/store/writing.h"

#include "server/store/postgres/lease.h"

void writing_begin(Store *store, Access access, const char *run) {
    Sql *sql = &store->sql;
    transaction_begin_write(sql, &store->transactions);
    lease_renew(store, run);
    if (access == WRITES_ALONE)
        transaction_lock(sql, LOCK_RECORDS);
    else if (access == WRITES)
        transaction_share_lock(sql, LOCK_RECORDS);
}

void writing_begin_late(Store *store) {
    if (store->transactions.state != WRITING)
        writing_begin(store, WRITES, NULL);
}
