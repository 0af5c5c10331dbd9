/* Renaming a player. The former name stays theirs: it signs them in, and nobody else can claim it.
 */
#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "server/store/moderation/moderation.h"

void renaming_rename(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    Moderation *order = &job->moderation;
    AccountId player = moderation_need_player(sql, job, &order->old_name);
    AccountId owner = accounts_find(sql, order->new_key, NULL, NULL);
    if (player && owner && owner != player)
        moderation_refuse(job, ERROR_NAME_TAKEN, "the name '%s' is taken: choose another",
                          order->new_name);
    else if (player && strcmp(order->old_name, order->new_name) == 0)
        moderation_refuse(job, ERROR_NAME_TAKEN, "%s has that name already", order->new_name);
    if (job->refusal)
        return;

    char *old_key = name_key(order->old_name);
    sql_send(sql, "INSERT INTO former_names VALUES (?, ?, ?) ON CONFLICT DO NOTHING", "ssi",
             old_key, order->old_name, player);
    /* Without `invited_to`, the close of an event does not free the name. */
    sql_send(sql, "UPDATE players SET name_key = ?, name = ?, invited_to = NULL WHERE id = ?",
             "ssi", order->new_key, order->new_name, player);
    sql_send(sql,
             "DELETE FROM marks WHERE subject = ?1 AND ?1 != ?2 AND kind IN"
             " (SELECT kind FROM marks WHERE subject = ?2 AND kind != 'ban-address')",
             "ss", order->new_key, old_key);
    sql_send(sql,
             "UPDATE marks SET subject = ?, shown = ?"
             " WHERE subject = ? AND kind != 'ban-address'",
             "sss", order->new_key, order->new_name, old_key);
    sql_send(sql, "UPDATE events SET owner = ? WHERE owner = ?", "ss", order->new_key, old_key);
    sql_send(sql, "DELETE FROM reports WHERE subject = ? AND run IS NULL", "s", old_key);
    free(old_key);
    audit_add(sql, &order->entry, job->now);
    moderation_answer(job, "%s is called %s now. Their token still works, and they are told.",
                      order->old_name, order->new_name);
}

void renaming_load(Sql *sql, Loaded *loaded, Pool *pool) {
    int64_t count = sql_number(sql, "SELECT count(*) FROM former_names", "");
    FormerName *names = POOL_ARRAY(pool, (size_t)count, FormerName);
    Rows rows = sql_query(sql,
                          "SELECT former_names.name, players.name FROM former_names"
                          " JOIN players ON id = player LIMIT ?",
                          "i", count);
    while (sql_next(sql, rows))
        names[loaded->former_name_count++] =
            (FormerName){row_text(rows, 0, pool), row_text(rows, 1, pool)};
    loaded->former_names = names;
}
