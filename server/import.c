#include "server/import.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "net/loop.h"
#include "server/shared_keys.h"

/* After a crash the latest records are in the second. The last is made by opening the first. */
static const char *const PARTS[] = {"records.db", "records.db-wal", "records.db-journal",
                                    "records.db-shm"};

static bool copy_parts(const char *directory, const char *scratch, Problem *problem) {
    for (size_t i = 0; i + 1 < COUNT_OF(PARTS); i++) {
        Path from = path_join(directory, PARTS[i]), to = path_join(scratch, PARTS[i]);
        uv_fs_t request;
        int error =
            uv_fs_copyfile(NULL, &request, from.text, to.text, UV_FS_COPYFILE_FICLONE, NULL);
        uv_fs_req_cleanup(&request);
        if (error == UV_ENOENT && i == 0)
            return problem_set(problem, "%s has no records.db: give a server's data directory",
                               directory);
        if (error && error != UV_ENOENT)
            return problem_set(problem, "cannot copy %s to %s: %s", from.text, scratch,
                               uv_strerror(error));
        chmod(to.text, S_IRUSR | S_IWUSR);
    }
    return true;
}

static bool copy_in(const Config *config, const char *directory, Store *source, Problem *problem) {
    SharedFile keys[SHARED_KEYS];
    Imported count;
    Store *store = shared_keys_read(directory, keys, problem)
                       ? store_connect(config->database.text, &config->store, problem)
                       : NULL;
    bool imported = store && store_import(store, source, keys, SHARED_KEYS, &count, problem);
    if (imported)
        printf("Imported %s, and checked the count of every table.\n"
               "names: %lld\ngames: %lld\nruns: %lld\nevents: %lld\n"
               "certificate: %s\nssh host key: %s\n",
               directory, (long long)count.names, (long long)count.games, (long long)count.runs,
               (long long)count.events, keys[SHARED_CERTIFICATE].text.length ? "yes" : "none",
               keys[SHARED_HOST_KEY].text.length ? "yes" : "none");
    if (store)
        store_close(store);
    shared_keys_free(keys);
    return imported;
}

/* SQLite writes even to read, and an older file needs migrating, so all that is done to a copy. */
static bool import_copy(const Config *config, const char *directory, Problem *problem) {
    const char *temporary = getenv("TMPDIR");
    Path scratch = path_join(temporary && *temporary ? temporary : "/tmp", "mazerace-XXXXXX");
    if (!mkdtemp(scratch.text))
        return problem_set(problem, "cannot make %s: %s. Set TMPDIR to another folder",
                           scratch.text, strerror(errno));
    bool copied = copy_parts(directory, scratch.text, problem);
    Path path = path_join(scratch.text, PARTS[0]);
    Store *source = copied && store_check(path.text, problem)
                        ? store_open(path.text, &config->store, problem)
                        : NULL;
    if (copied && !source)
        problem_set(problem, "in a copy of %s, %s", directory, problem->text);
    bool imported = source && copy_in(config, directory, source, problem);
    if (source)
        store_close(source);
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        unlink(path_join(scratch.text, PARTS[i]).text);
    rmdir(scratch.text);
    return imported;
}

bool import_records(const Config *config, const char *directory, Problem *problem) {
    int lock = open(path_join(directory, "server.lock").text, O_RDONLY | O_CLOEXEC);
    bool imported = lock >= 0 && flock(lock, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK
                        ? problem_set(problem, "a server is using %s. Stop it first", directory)
                        : import_copy(config, directory, problem);
    if (lock >= 0)
        close(lock);
    return imported || problem_set(problem, "nothing was imported: %s", problem->text);
}
