/* An admin's changes to access rules and identities, and loading the rules at start-up. */
#include "base/text.h"
#include "server/store/moderation/moderation.h"

void actions_record(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const SavedAction *action = &job->action;
    const AccessRule *rule = &action->rule;
    if (action->needs_account &&
        !sql_number(sql, "SELECT id FROM players WHERE name_key = ?", "s", action->needs_account)) {
        job->refusal = ERROR_NO_SUCH_PLAYER;
        problem_set(&job->problem, "nobody has claimed the name '%s' here", action->entry.target);
        return;
    }
    if (action->change == PUT_RULE)
        sql_send(sql,
                 "INSERT INTO marks VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (kind, subject)"
                 " DO UPDATE SET shown = ?3, until = ?4, reason = ?5",
                 "sssus", ACCESS_NAMES[rule->kind], rule->subject, rule->shown, rule->until,
                 rule->reason);
    else if (action->change == REMOVE_RULE)
        sql_send(sql, "DELETE FROM marks WHERE kind = ? AND subject = ?", "ss",
                 ACCESS_NAMES[rule->kind], rule->subject);
    else if (action->change == RESET_IDENTITY)
        sql_send(sql, "UPDATE players SET key_hash = NULL, invitation_hash = ? WHERE name_key = ?",
                 "bs", action->invitation_hash, (size_t)DIGEST_BYTES, action->needs_account);
    if (action->change == RESET_IDENTITY)
        keys_unlink_all(sql, action->needs_account);
    audit_add(sql, &action->entry, job->now);
}

bool actions_read_rule(Rows rows, int first_column, AccessRule *rule, Pool *pool) {
    int kind = text_find(row_borrow_text(rows, first_column), ACCESS_NAMES, ACCESS_KINDS,
                         sizeof ACCESS_NAMES[0]);
    if (kind >= 0)
        *rule =
            (AccessRule){(AccessKind)kind, row_text(rows, first_column + 1, pool),
                         row_text(rows, first_column + 2, pool), row_u32(rows, first_column + 3),
                         row_text(rows, first_column + 4, pool)};
    return kind >= 0;
}

void actions_load_names(Sql *sql, Loaded *loaded, Pool *pool) {
    Rows rows = sql_query(
        sql, "SELECT count(*) OVER (), kind, subject, shown, until, reason FROM marks", "");
    for (AccessRule *rules = NULL; sql_next(sql, rows);) {
        if (!rules)
            loaded->rules = rules = POOL_ARRAY(pool, row_u32(rows, 0), AccessRule);
        loaded->rule_count += actions_read_rule(rows, 1, &rules[loaded->rule_count], pool);
    }
    renaming_load(sql, loaded, pool);
}

void actions_load(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    job->loaded = (Loaded){.is_rerating = sql_number(sql, "SELECT 1 FROM rerating", "")};
    actions_load_names(sql, &job->loaded, &job->pool);
    events_load(sql, &job->loaded, &job->pool);
    rooms_load(sql, &job->loaded, &job->pool);
}
