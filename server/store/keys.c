/* A name's further keys. A link code is a row that has no key yet, so using it is one update. */
#include "server/store/writing.h"

enum { MOST_LINKED_KEYS = 16 };

void keys_add_link_code(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const NewLinkCode *code = &job->link_code;
    transaction_lock_player(sql, code->account);
    sql_send(sql,
             "DELETE FROM linked_keys WHERE player = ?1 AND id NOT IN (SELECT id FROM linked_keys"
             " WHERE player = ?1 AND key_hash IS NOT NULL ORDER BY id DESC LIMIT ?2)",
             "iu", code->account, (uint32_t)MOST_LINKED_KEYS - 1);
    sql_send(sql, "INSERT INTO linked_keys (player, code_hash, expires) VALUES (?, ?, ?)", "ibu",
             code->account, code->code_hash, (size_t)DIGEST_BYTES, code->expires);
}

bool keys_admit(Store *store, const StoreJob *job) {
    Sql *sql = &store->sql;
    const SignIn *asked = &job->sign_in;
    if (!asked->key_hash)
        return false;
    if (sql_number(sql, "SELECT 1 FROM linked_keys WHERE player = ? AND key_hash = ?", "ib",
                   asked->account, asked->key_hash, (size_t)DIGEST_BYTES))
        return true;
    if (!asked->invitation_hash)
        return false;
    writing_begin_late(store);
    return sql_run(sql,
                   "UPDATE linked_keys SET key_hash = ?, code_hash = NULL"
                   " WHERE player = ? AND code_hash = ? AND expires > ?",
                   "bibu", asked->key_hash, (size_t)DIGEST_BYTES, asked->account,
                   asked->invitation_hash, (size_t)DIGEST_BYTES, job->now);
}

void keys_unlink_all(Sql *sql, const char *name_key) {
    sql_send(sql,
             "DELETE FROM linked_keys WHERE player = (SELECT id FROM players WHERE name_key = ?)",
             "s", name_key);
}
