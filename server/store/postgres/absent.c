/* Takes the place of the files that need libpq, in a build without it. */
#include "server/store/postgres/postgres.h"

bool store_check_url(const char *url, Problem *problem) {
    (void)url;
    return problem_set(problem, "it needs libpq, and this server was built without it. Install it "
                                "(on Debian, libpq-dev), and build again with "
                                "-DMAZERACE_POSTGRES=ON");
}

bool postgres_open(Sql *sql, const char *url, StoreLog *log, Problem *problem) {
    (void)sql, (void)log;
    return store_check_url(url, problem);
}

void postgres_reconnect(Sql *sql, bool insists) {
    (void)sql, (void)insists;
}

void postgres_allow_slow_work(Sql *sql, bool allows) {
    (void)sql, (void)allows;
}

const char *postgres_cause(const Sql *sql) {
    return sql->problem.text;
}

void postgres_copy(Sql *sql, const Buffer *rows) {
    (void)sql, (void)rows;
}
