#include "server/ssh/kiosk.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "net/handover.h"

enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, MOST_COLUMNS = 500, MOST_ROWS = 200, MIB = 1 << 20 };

#define CAP(resource, most) setrlimit(resource, &(struct rlimit){(most), (most)})

void kiosk_cap_memory(void) {
#ifndef MAZERACE_SANITIZED /* The sanitizers reserve terabytes. */
    CAP(RLIMIT_DATA, 128 * MIB);
#endif
}

/* A cap fails only where the system's own limit is lower. */
static void cap_client(void) {
    CAP(RLIMIT_CORE, 0);
    CAP(RLIMIT_FSIZE, 0);
    CAP(RLIMIT_NOFILE, 32);
    CAP(RLIMIT_CPU, 3600);
#ifndef MAZERACE_SANITIZED /* The check for leaks needs a thread. */
    CAP(RLIMIT_NPROC, 0);
#endif
}

bool kiosk_accepts_type(const char *type) {
    static const char ALLOWED[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+._-";
    size_t length = strspn(type, ALLOWED);
    return type[length] == '\0' && type[0] != '.' && length < sizeof((KioskTerminal){0}).type;
}

static unsigned short side_of(int given, int usual, int most) {
    return (unsigned short)(given > 0 ? clamp_int(given, 1, most) : usual);
}

void kiosk_resize(const Kiosk *kiosk, const KioskTerminal *terminal) {
    struct winsize size = {side_of(terminal->rows, USUAL_ROWS, MOST_ROWS),
                           side_of(terminal->columns, USUAL_COLUMNS, MOST_COLUMNS)};
    ioctl(kiosk->pty, TIOCSWINSZ, &size);
}

/* In the child. Every other descriptor closes when the client is run. */
static void run_client(const char *const *command, const KioskTerminal *terminal, int tty,
                       int channel) {
    char type[sizeof terminal->type + 8];
    snprintf(type, sizeof type, "TERM=%s", terminal->type);
    char *environment[] = {type, "LC_ALL=C.UTF-8",
                           "OPENSSL_CONF=", terminal->wants_no_colour ? "NO_COLOR=1" : NULL, NULL};
    bool is_ready = setsid() >= 0 && ioctl(tty, TIOCSCTTY, 0) == 0 && chdir("/") == 0 &&
                    dup2(channel, KIOSK_CHANNEL_FD) >= 0;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        is_ready &= dup2(tty, stream) >= 0;
    cap_client();
    if (is_ready)
        execve(command[0], (char *const *)command, environment);
    fprintf(stderr, "The game could not be started: %s.\n", strerror(errno));
    _exit(EXIT_FAILURE);
}

bool kiosk_start(Kiosk *kiosk, const char *const *command, const KioskTerminal *terminal,
                 Problem *problem) {
    int pair[2] = {-1, -1}, tty = -1;
    pid_t process = -1;
    kiosk->pty = posix_openpt(O_RDWR | O_NOCTTY);
    if (kiosk->pty >= 0 && grantpt(kiosk->pty) == 0 && unlockpt(kiosk->pty) == 0)
        tty = open(ptsname(kiosk->pty), O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (tty >= 0 && socket_pair(SOCK_DGRAM, pair)) {
        fcntl(kiosk->pty, F_SETFD, FD_CLOEXEC);
        fcntl(kiosk->pty, F_SETFL, O_NONBLOCK);
        kiosk_resize(kiosk, terminal);
        process = fork();
    }
    if (process == 0)
        run_client(command, terminal, tty, pair[1]);
    if (process < 0)
        return problem_set(problem, "The game could not be started: %s.", strerror(errno));
    close(tty);
    close(pair[1]);
    kiosk->process = process;
    kiosk->channel = pair[0];
    return true;
}

int kiosk_end(Kiosk *kiosk) {
    int status = 0;
    kill(kiosk->process, SIGKILL);
    waitpid(kiosk->process, &status, 0);
    kiosk->process = 0;
    close(kiosk->pty);
    close(kiosk->channel);
    return status;
}
