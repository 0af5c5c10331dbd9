#include "server/restart.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "net/loop.h"

static const char PORTS[] = "MAZERACE_RESTART_PORTS";
static Path program;
static volatile sig_atomic_t is_called_off;

void restart_note_program(void) {
    uv_exepath(program.text, &(size_t){sizeof program.text});
}

void restart_take_ports(Config *config) {
    Address *addresses[] = {&config->address, &config->web_address, &config->ssh_address};
    char *next = getenv(PORTS);
    for (size_t i = 0; next && i < COUNT_OF(addresses); i++) {
        uint16_t port = (uint16_t)strtoul(next, &next, 10);
        addresses[i]->port = addresses[i]->port ? addresses[i]->port : port;
    }
}

void restart_keep_ports(uint16_t game, uint16_t web, uint16_t ssh) {
    char text[32];
    snprintf(text, sizeof text, "%u %u %u", game, web, ssh);
    setenv(PORTS, text, true);
}

static bool explain_failure(Problem *problem) {
    return problem_set(problem, "cannot run %s again: %s", program.text, strerror(errno));
}

bool restart_check_program(Problem *problem) {
    return access(program.text, X_OK) == 0 || explain_failure(problem);
}

static void call_off(int number) {
    (void)number;
    is_called_off = true;
}

void restart_defer_stops(void) {
    struct sigaction action = {.sa_handler = call_off, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGUSR1, &action, NULL);
}

bool restart_run(char **arguments, Problem *problem) {
    signal(SIGTERM, SIG_DFL);
    signal(SIGUSR1, SIG_DFL);
    if (is_called_off)
        return true;
    execv(program.text, arguments);
    return explain_failure(problem);
}
