/* Opening a database that servers share. */
#include "server/store/postgres/migrations.h"
#include "server/store/postgres/postgres.h"
#include "server/store/tables.h"

static bool prepare(Store *store, Problem *problem) {
    Sql *sql = &store->sql;
    postgres_allow_slow_work(sql, true);
    sql_script(sql, "BEGIN");
    if (!postgres_migrate(sql, problem))
        return false;
    bool has_id = store_load_records(store);
    sql_script(sql, "DELETE FROM writers WHERE seen < now() - interval '30 days'; COMMIT");
    postgres_allow_slow_work(sql, false);
    if (sql_failed(sql))
        return problem_set(problem, "cannot open the database: %s", postgres_cause(sql));
    return has_id || problem_set(problem, "the database is damaged: it has no server ID");
}

Store *store_connect(const char *url, const StoreConfig *config, Problem *problem) {
    Store *store = store_new(config);
    if (postgres_open(&store->sql, url, config->log, problem) && prepare(store, problem))
        return store;
    store_close(store);
    return NULL;
}
