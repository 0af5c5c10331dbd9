#include "client/io/known_servers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"

enum { MAX_FILE_BYTES = 4 * 1024 * 1024 };

static const char HEADING[] = "# mazerace known servers, version 1. A server's last line counts.\n";

/* Stands for a fingerprint, so that a server which had a signed certificate cannot be passed off as
 * a new one. */
static const Fingerprint SIGNED = {"signed"};

static bool is_same(const Fingerprint *a, const Fingerprint *b) {
    return strcmp(a->text, b->text) == 0;
}

/* Leaves `pin` empty for a server that is not known. */
static bool find_pin(const char *path, const char *server, Fingerprint *pin, Problem *problem) {
    Buffer text = {0};
    bool good = access(path, F_OK) != 0 || files_read_text(path, MAX_FILE_BYTES, &text, problem);
    char *lines = mem_string(buffer_text(&text)), *rest = lines;
    *pin = (Fingerprint){""};
    int number = 1, bad_line = 0;
    for (char *line; good && (line = strsep(&rest, "\n")); number++) {
        line = text_trim(line);
        const char *name = strsep(&line, " \t,;");
        if (strcasecmp(name, server) != 0)
            continue;
        const char *value = line ? text_trim(line) : "";
        *pin = SIGNED;
        bad_line = strcasecmp(value, SIGNED.text) == 0 || fingerprint_parse(value, pin, problem)
                       ? 0
                       : number;
    }
    free(lines);
    buffer_free(&text);
    return good &&
           (!bad_line ||
            problem_set(problem,
                        "%s, line %d: the fingerprint is damaged. Connect once with --fingerprint",
                        path, bad_line));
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
    if (size > 0 && pread(file, &last, 1, size - 1) == 1 && last == '\0')
        errno = EILSEQ; /* An editor saved it as UTF-16. */
    bool written = last != '\0' && dprintf(file, "%s%s%s %s\n", size == 0 ? HEADING : "",
                                           last == '\n' ? "" : "\n", server, pin->text) > 0;
    if (!written)
        problem_set(problem, "cannot write %s: %s", path, strerror(errno));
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
    if (!find_pin(path.text, server.text, &pin, problem) && !is_vouched_for)
        return false;
    const Fingerprint *wanted = is_signed ? &SIGNED : shown;
    if (is_same(&pin, wanted))
        return true;
    if (pin.text[0] && !is_vouched_for)
        return problem_set(
            problem,
            "the certificate of %.60s has changed since your last visit%s, so someone may be "
            "posing as it. "
            "Nothing was sent. It is now %s. If the server's host confirms that, connect once with "
            "--fingerprint and those digits",
            server.text, is_same(&pin, &SIGNED) ? " to one that is not signed, or has expired" : "",
            shown->text);
    remember(path.text, server.text, wanted, !is_vouched_for);
    return true;
}
