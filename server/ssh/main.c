/* mazerace-ssh: accepts connections, and gives each a process of its own. So no visitor's key
 * exchange or crash holds up another. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/rate.h"
#include "net/handover.h"
#include "net/loop.h"
#include "server/ssh/host_key.h"
#include "server/ssh/proxied.h"
#include "server/ssh/to_server.h"
#include "server/ssh/visit.h"

enum { MOST_BEING_REFUSED = 16, RECHECK_MS = 1000, USAGE_STATUS = 2 };

typedef struct {
    pid_t process;
    char address[48]; /* the unit of limits; empty for someone who is being refused */
} Child;

typedef struct {
    GatewaySettings settings;
    Path client;
    ssh_bind bind;
    Child *children;
    size_t count, capacity;
    ProxiedList proxied;
    Rate full_logged;
} Gateway;

static size_t count_from(const Gateway *gateway, const char *address) {
    size_t count = 0;
    for (size_t i = 0; i < gateway->count; i++)
        count += strcmp(gateway->children[i].address, address) == 0;
    return count;
}

/* Returns NULL if there is room. */
static const char *check_limits(Gateway *gateway, const char *address) {
    static const RateLimit ONCE_A_MINUTE = {.burst = 1, .interval_ms = 60000};
    const GatewayLimits *limits = &gateway->settings.limits;
    if (count_from(gateway, address) >= limits->max_per_address)
        return "Too many ssh connections come from your address. Close some, or try again later.";
    if (gateway->count - count_from(gateway, "") < limits->max_visitors)
        return NULL;
    if (rate_allows(&gateway->full_logged, ONCE_A_MINUTE, loop_now()))
        server_tell(GATEWAY_WARNING, "it is full, and is turning visitors away");
    return "This server has no room for more ssh visitors. Try again in a while.";
}

static void gateway_free(Gateway *gateway) {
    ssh_bind_free(gateway->bind);
    free(gateway->children);
}

static void run_child(Gateway *gateway, Arrival *arrival) {
    signal(SIGCHLD, SIG_DFL);
    close(GATEWAY_LISTENER_FD);
    proxied_close_all(&gateway->proxied);
    arrival->session = mem_checked(ssh_new());
    bool accepted = ssh_bind_accept_fd(gateway->bind, arrival->session, arrival->socket) == SSH_OK;
    gateway_free(gateway);
    if (accepted)
        visit_serve(arrival, &gateway->settings, gateway->client.text);
    ssh_free(arrival->session);
    exit(EXIT_SUCCESS);
}

static void admit(Gateway *gateway, int socket, const Address *from) {
    Arrival arrival = {.socket = socket, .address = *from};
    Child child = {-1};
    address_limit_key(arrival.address.host, child.address, sizeof child.address);
    arrival.refusal = check_limits(gateway, child.address);
    if (arrival.refusal)
        child.address[0] = '\0';
    if (!arrival.refusal || count_from(gateway, "") < MOST_BEING_REFUSED)
        child.process = fork();
    if (child.process == 0)
        run_child(gateway, &arrival);
    close(socket);
    if (child.process < 0)
        return;
    gateway->children =
        mem_grow(gateway->children, gateway->count, &gateway->capacity, sizeof(Child));
    gateway->children[gateway->count++] = child;
}

static void accept_one(Gateway *gateway) {
    struct sockaddr_storage remote = {0};
    int socket =
        accept(GATEWAY_LISTENER_FD, (struct sockaddr *)&remote, &(socklen_t){sizeof remote});
    if (socket < 0)
        return;
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    Address from = address_from_socket((struct sockaddr *)&remote);
    if (address_list_has(gateway->settings.trusted_proxies, from.host))
        proxied_add(&gateway->proxied, socket, &from);
    else
        admit(gateway, socket, &from);
}

static void reap(Gateway *gateway, int options) {
    for (pid_t ended; (ended = waitpid(-1, NULL, options)) > 0;)
        for (size_t i = 0; i < gateway->count; i++)
            if (gateway->children[i].process == ended)
                gateway->children[i] = gateway->children[--gateway->count];
}

/* It only interrupts the poll. */
static void on_child_ended(int number) {
    (void)number;
}

/* The children see the server's end too, and say goodbye to their visitors. */
static void serve(Gateway *gateway) {
    struct pollfd watched[2 + MOST_PROXIED] = {{STDIN_FILENO, POLLIN}, {GATEWAY_LISTENER_FD}};
    ProxiedList *proxied = &gateway->proxied;
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child_ended}, NULL);
    while (!watched[0].revents) {
        watched[1].events = proxied->count < MOST_PROXIED ? POLLIN : 0;
        proxied_watch(proxied, &watched[2]);
        int ready =
            poll(watched, 2 + proxied->count, gateway->count || proxied->count ? RECHECK_MS : -1);
        reap(gateway, WNOHANG);
        if (ready > 0 && watched[1].revents & POLLIN)
            accept_one(gateway);
        for (Proxied next; proxied_take(proxied, &next);)
            admit(gateway, next.socket, &next.address);
    }
    proxied_close_all(proxied);
    close(GATEWAY_LISTENER_FD);
    signal(SIGCHLD, SIG_DFL);
    reap(gateway, 0);
}

static bool prepare(Gateway *gateway, Problem *problem) {
    char fingerprint[80];
    gateway->client = process_find_program("mazerace");
    if (!strchr(gateway->client.text, '/'))
        return problem_set(problem, "the program mazerace must be beside " GATEWAY_PROGRAM);
    ssh_key key =
        host_key_load(gateway->settings.host_key_path, fingerprint, sizeof fingerprint, problem);
    if (!key)
        return false;
    if (ssh_bind_options_set(gateway->bind, SSH_BIND_OPTIONS_IMPORT_KEY, key) != SSH_OK) {
        ssh_key_free(key);
        return problem_set(problem, "cannot use the ssh host key: %s",
                           ssh_get_error(gateway->bind));
    }
    server_tell(GATEWAY_READY, fingerprint);
    return true;
}

int main(void) {
    static Gateway gateway;
    Problem problem;
    int none;
    if (!handover_receive(GATEWAY_CHANNEL_FD, &gateway.settings, sizeof gateway.settings, &none)) {
        fputs(GATEWAY_PROGRAM ": only a server of the same release can start this program. To let "
                              "people play over ssh, run: mazerace-server --public --ssh 2222\n",
              stderr);
        return USAGE_STATUS;
    }
    process_prepare();
    fcntl(GATEWAY_CHANNEL_FD, F_SETFD, FD_CLOEXEC);
    gateway.bind = mem_checked(ssh_bind_new());
    bool is_ready = prepare(&gateway, &problem);
    if (is_ready)
        serve(&gateway);
    else
        server_tell(GATEWAY_FAILED, problem.text);
    gateway_free(&gateway);
    return is_ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
