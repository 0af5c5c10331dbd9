#include "server/io/data_directory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/token.h"

/* The line break shows that the address was read whole. */
static AddressText read_address(int file) {
    AddressText address = {""};
    char *end =
        read(file, address.text, sizeof address.text - 1) > 0 ? strchr(address.text, '\n') : NULL;
    *(end ? end : address.text) = '\0';
    return address;
}

DirectoryStatus data_directory_hold(DataDirectory *directory, const char *path, Problem *problem) {
    *directory = (DataDirectory){path, -1};
    if (!files_make_directory(path, problem))
        return DIRECTORY_FAILED;
    int file = open(path_join(path, "server.lock").text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    /* The system drops this lock however its holder ends, so none is ever stale. */
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0 && ftruncate(file, 0) == 0) {
        directory->lock = file;
        return DIRECTORY_HELD;
    }
    bool in_use = errno == EWOULDBLOCK;
    if (in_use) {
        directory->address = read_address(file);
        problem_set(problem,
                    "the data directory %s is in use by another server%s%s. Stop that one, or "
                    "choose another directory with --data",
                    path, directory->address.text[0] ? ", on " : "", directory->address.text);
    } else {
        problem_set(problem, "cannot use the data directory %s: %s", path, strerror(errno));
    }
    if (file >= 0)
        close(file);
    return in_use ? DIRECTORY_IN_USE : DIRECTORY_FAILED;
}

bool data_directory_admin_token(const DataDirectory *directory, char *token, size_t size,
                                Problem *problem) {
    enum { SHORTEST = 16 };
    Path path = path_join(directory->path, "admin.token");
    snprintf(token, size, "%s\n", token_secret().text);
    if (access(path.text, F_OK) != 0 && !files_write_private(path.text, token, false, problem))
        return false;
    return files_read_word(path.text, token, size, problem) &&
           (strlen(token) >= SHORTEST ||
            problem_set(
                problem,
                "the token in %s has fewer than %d characters: delete the file to get a new one",
                path.text, SHORTEST));
}

Token data_directory_identity(const char *path) {
    char host[256] = "", place[sizeof host + 64];
    struct stat folder = {0};
    gethostname(host, sizeof host - 1);
    stat(path, &folder);
    snprintf(place, sizeof place, "%s %ju %ju", host, (uintmax_t)folder.st_dev,
             (uintmax_t)folder.st_ino);
    return token_from_text(place);
}

bool data_directory_is_full(const DataDirectory *directory) {
    enum { FULL_BELOW_BYTES = 256 * 1024 };
    struct statvfs disk;
    return directory->lock >= 0 && fstatvfs(directory->lock, &disk) == 0 &&
           (uint64_t)disk.f_bavail * disk.f_frsize < FULL_BELOW_BYTES;
}

/* This fails on a full disk. Then a second `mazerace play` cannot find this server. */
void data_directory_publish(const DataDirectory *directory, const Address *address) {
    if (directory->lock >= 0)
        dprintf(directory->lock, "%s\n", address_format(address).text);
}

void data_directory_release(DataDirectory *directory) {
    if (directory->lock >= 0 && ftruncate(directory->lock, 0) == 0)
        close(directory->lock);
    directory->lock = -1;
}
