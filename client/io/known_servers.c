#include "client/io/known_servers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "files/files.h"
#include "protocol/messages.h"

enum { MAX_FILE_BYTES = 4 * 1024 * 1024 };

static const char HEADING[] = "# mazerace known servers, version 1. A server's last line counts.\n";

/* Stands for a fingerprint, so that a server which had a signed certificate cannot be passed off as
 * a new one. */
static const Fingerprint SIGNED = {"signed"};

static bool is_same(const Fingerprint *a, const Fingerprint *b) {
    return strcmp(a->text, b->text) == 0;
}

static bool is_line_of(const char *name, const Address *server) {
    Address named;
    Problem unused;
    return address_parse(name, DEFAULT_PORT, &named, &unused) && named.port == server->port &&
           strcasecmp(named.host, server->host) == 0;
}

/* Returns an empty fingerprint for a damaged value. */
static Fingerprint read_pin(const char *value) {
    Fingerprint pin = SIGNED;
    Problem unused;
    return strcasecmp(value, SIGNED.text) == 0 || fingerprint_parse(value, &pin, &unused)
               ? pin
               : (Fingerprint){""};
}

/* Leaves `pin` empty for a server that is not known, and on failure. */
static bool find_pin(const char *path, const Address *server, Fingerprint *pin, Problem *problem) {
    Buffer text = {0};
    bool good = access(path, F_OK) != 0 || files_read_text(path, MAX_FILE_BYTES, &text, problem);
    char *lines = mem_string(buffer_text(&text)), *rest = lines;
    *pin = (Fingerprint){""};
    int number = 1, its_line = 0;
    for (char *line; good && (line = strsep(&rest, "\n")); number++) {
        line = text_trim(strsep(&line, "#"));
        if (is_line_of(strsep(&line, " \t,;"), server)) {
            *pin = read_pin(line ? text_trim(line) : "");
            its_line = number;
        }
    }
    free(lines);
    buffer_free(&text);
    return good &&
           (!its_line || pin->text[0] ||
            problem_set(problem,
                        "%s, line %d: the fingerprint is damaged. Connect once with --fingerprint",
                        path, its_line));
}

/* An editor may save the file in UTF-16, which a line added in UTF-8 would spoil. */
static bool is_utf16(int file) {
    char start[4];
    ssize_t length = pread(file, start, sizeof start, 0);
    return length > 0 && memchr(start, '\0', (size_t)length);
}

/* Lines are only added, so games that run at once cannot lose each other's. */
static bool add_pin(const char *path, const char *server, const Fingerprint *pin,
                    Problem *problem) {
    if (!files_make_directory(path_in_data("").text, problem))
        return false;
    int file = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    flock(file, LOCK_EX);
    off_t size = lseek(file, 0, SEEK_END);
    char last = '\n';
    bool is_mid_line = size > 0 && pread(file, &last, 1, size - 1) == 1 && last != '\n';
    bool written =
        (!is_utf16(file) || problem_set(problem, "%s is in UTF-16: save it as UTF-8", path)) &&
        (dprintf(file, "%s%s%s %s\n", size == 0 ? HEADING : "", is_mid_line ? "\n" : "", server,
                 pin->text) > 0 ||
         problem_set(problem, "cannot write %s: %s", path, strerror(errno)));
    close(file);
    return written;
}

/* A host's bots connect too, while the game has the screen, so each thing is said only once. */
static void remember(const char *path, const char *server, const Fingerprint *pin, bool is_news) {
    static bool has_told;
    Problem problem;
    bool added = add_pin(path, server, pin, &problem);
    if (has_told)
        return;
    has_told = true;
    if (!added)
        fprintf(stderr, "mazerace: the certificate of %s will not be remembered: %s\n", server,
                problem.text);
    else if (is_news)
        fprintf(stderr,
                "mazerace: first visit to %s. Its certificate is trusted from now on:\n  %s\n",
                server, pin->text);
}

bool known_servers_trust(const Address *address, const Fingerprint *shown, bool is_signed,
                         Problem *problem) {
    AddressText server = address_format(address);
    bool was_given = address->fingerprint.text[0] != '\0';
    if (was_given && !is_same(&address->fingerprint, shown))
        return problem_set(
            problem,
            "the certificate of %.80s does not have the fingerprint that you gave, but %s. "
            "Either the line is out of date, or someone is posing as the server. Nothing was sent: "
            "ask its host for the join line",
            server.text, shown->text);

    Path path = path_in_data("known-servers");
    Fingerprint pin;
    bool is_vouched_for = was_given || is_signed;
    if (!find_pin(path.text, address, &pin, problem) && !is_vouched_for)
        return false;
    const Fingerprint *wanted = is_signed ? &SIGNED : shown;
    if (is_same(&pin, wanted))
        return true;
    if (pin.text[0] && !is_vouched_for)
        return problem_set(problem,
                           "the certificate of %.80s has changed since your last visit%s, so "
                           "someone may be posing as it. Nothing was sent. If the server's host "
                           "confirms the new fingerprint, connect once with --fingerprint %s",
                           server.text,
                           is_same(&pin, &SIGNED) ? " (it has expired, or is not signed now)" : "",
                           shown->text);
    remember(path.text, server.text, wanted, !is_vouched_for);
    return true;
}
