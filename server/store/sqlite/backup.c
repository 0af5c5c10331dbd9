/* A backup reads the whole database on a connection of its own. In WAL mode that reads a snapshot,
 * and does not hold up saves. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "files/files.h"
#include "protocol/report.h"
#include "server/store/sqlite/sqlite.h"
#include "server/store/tables.h"

static bool copy_to(const Store *store, const char *path, Problem *problem) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    close(file);
    Sql sql = {0};
    sqlite_open(&sql, store->path, SQLITE_OPEN_READWRITE, store->vfs);
    sql_run(&sql, "VACUUM INTO ?", "s", path);
    bool copied = !sql_failed(&sql) || problem_set(problem, "%s", sql.problem.text);
    sql_close(&sql);

    file = copied ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (copied && (file < 0 || fsync(file) != 0))
        copied = problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    if (file >= 0)
        close(file);
    return copied;
}

/* The file is named for its date. Some file systems refuse a colon, so it has none. */
static Path free_name(const Path *folder, Date now) {
    DateText date = date_iso(now);
    for (char *colon; (colon = strchr(date.text, ':'));)
        *colon = '-';
    char name[64];
    snprintf(name, sizeof name, "records-%s.db", date.text);
    for (unsigned number = 2; access(path_join(folder->text, name).text, F_OK) == 0; number++)
        snprintf(name, sizeof name, "records-%s-%u.db", date.text, number);
    return path_join(folder->text, name);
}

void store_back_up(const Store *store, StoreJob *job) {
    if (store_is_shared(store)) {
        job->refusal = ERROR_NO_RECORDS;
        problem_set(&job->problem, "this server's records are in PostgreSQL: back them up with "
                                   "pg_dump, which may run while people play");
        return;
    }
    Path folder = path_beside(store->path, "backups");
    Path partial = path_join(folder.text, "unfinished"), path = free_name(&folder, job->now);
    bool done = files_make_directory(folder.text, &job->problem) &&
                copy_to(store, partial.text, &job->problem) &&
                (rename(partial.text, path.text) == 0 ||
                 problem_set(&job->problem, "cannot write %s: %s", path.text, strerror(errno)));
    if (!done) {
        unlink(partial.text);
        job->refusal = ERROR_STORE_FAILED;
        return;
    }
    text_make_plain(path.text);
    Buffer *sentence = &job->bytes;
    buffer_printf(sentence, "The backup is on the server: %s", path.text);
    ReportDraft draft = report_begin(&job->pool, 0, "path");
    report_add_row(&draft, "s", path.text);
    draft.report.text = buffer_text(sentence);
    job->reply = (Message){MSG_REPORT, .report = draft.report};
}

Date store_last_backup(const Store *store) {
    if (store_is_shared(store))
        return 0;
    Path folder = path_beside(store->path, "backups");
    DIR *listing = opendir(folder.text);
    Date newest = 0;
    struct stat status;
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (strncmp(entry->d_name, "records-", strlen("records-")) == 0 &&
            stat(path_join(folder.text, entry->d_name).text, &status) == 0)
            newest = max_u32(newest, (Date)status.st_mtime);
    if (listing)
        closedir(listing);
    return newest;
}
