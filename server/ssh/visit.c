#include "server/ssh/visit.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/memory.h"
#include "base/rate.h"
#include "net/handover.h"
#include "net/loop.h"
#include "server/ssh/login.h"
#include "server/ssh/requests.h"
#include "server/ssh/to_server.h"

enum { GOODBYE_MS = 2000, SILENCE_S = 20, PIECE_BYTES = 8192 };

/* For all that comes on the socket, where a key takes about one unit. */
enum { INPUT_UNIT_BYTES = 64 };
static const RateLimit INPUT_LIMIT = {.burst = 4096, .interval_ms = 2};

typedef struct {
    const Arrival *arrival;
    const GatewaySettings *settings;
    ssh_session session;
    ssh_event event; /* NULL until the key exchange is over */
    Login login;
    Requests requests;
    Kiosk kiosk;
    struct ssh_counter_struct traffic;
    Rate input;
    Millis due; /* when the present wait ends */
    bool server_has_stopped;
    Problem last_line; /* why we are ending the visit; empty if we are not */
} Visit;

static bool is_connected(const Visit *visit) {
    return !(ssh_get_status(visit->session) & (SSH_CLOSED | SSH_CLOSED_ERROR)) &&
           !(visit->login.channel && ssh_channel_is_closed(visit->login.channel));
}

static bool is_sending(const Visit *visit) {
    return ssh_get_poll_flags(visit->session) & SSH_WRITE_PENDING;
}

/* A client gets a moment to give the screen back, and to say goodbye to the server. */
static void end_visit(Visit *visit, const char *why) {
    if (visit->last_line.text[0])
        return;
    problem_set(&visit->last_line, "%s", why);
    visit->due = loop_now() + GOODBYE_MS;
    if (visit->kiosk.process)
        kill(visit->kiosk.process, SIGTERM);
}

static void count_input(Visit *visit) {
    Millis now = loop_now();
    rate_charge(&visit->input, INPUT_LIMIT, visit->traffic.in_bytes / INPUT_UNIT_BYTES, now);
    visit->traffic.in_bytes %= INPUT_UNIT_BYTES;
    if (!rate_has_one_left(&visit->input, INPUT_LIMIT, now))
        end_visit(visit, "Too much input came at once, so the connection was closed.");
}

static void exchange_keys(Visit *visit) {
    if (ssh_handle_key_exchange(visit->session) != SSH_OK)
        return;
    visit->event = mem_checked(ssh_event_new());
    ssh_event_add_session(visit->event, visit->session);
}

/* Waits for the visitor, the server's end, the deadline, or either of two more descriptors, which
 * may be -1. Then libssh does what it can. */
static void wait_for_news(Visit *visit, int pty, int channel) {
    struct pollfd watched[] = {
        {visit->arrival->socket, (short)(POLLIN | (is_sending(visit) ? POLLOUT : 0))},
        {visit->server_has_stopped ? -1 : STDIN_FILENO, POLLIN},
        {pty, POLLIN},
        {channel, POLLIN},
    };
    poll(watched, COUNT_OF(watched), (int)millis_since(loop_now(), visit->due));
    visit->server_has_stopped |= watched[1].revents != 0;
    if (visit->server_has_stopped)
        end_visit(visit,
                  "The server has stopped. If it is only restarting, run the same command again, "
                  "and you get your seat back.");
    if (visit->event)
        ssh_event_dopoll(visit->event, 0);
    else
        exchange_keys(visit);
    count_input(visit);
}

static void wait_for_request(Visit *visit) {
    uint32_t timeout_s = visit->settings->limits.login_timeout_s;
    visit->due = loop_now() + (Millis)timeout_s * 1000;
    while (is_connected(visit) && !visit->requests.wants_game && !visit->last_line.text[0]) {
        if (loop_now() >= visit->due)
            problem_set(&visit->last_line, "Starting the game took more than %s. Please try again.",
                        span_text(timeout_s).text);
        else
            wait_for_news(visit, -1, -1);
    }
}

static bool start_client(Visit *visit, const char *client) {
    const Address *gateway = &visit->settings->shared;
    const char *name = visit->login.name;
    AddressText shown = address_format(gateway);
    Destination to;
    if (!requests_check(&visit->requests, gateway, name, &to, &visit->last_line))
        return false;
    const char *command[] = {client,        "kiosk", shown.text,
                             "--name",      name,    to.value.text[0] ? to.option : NULL,
                             to.value.text, NULL};
    if (kiosk_start(&visit->kiosk, command, &visit->requests.terminal, &visit->last_line))
        return true;
    server_tell(GATEWAY_WARNING, visit->last_line.text);
    return false;
}

static void restart_idle_time(Visit *visit) {
    if (!visit->last_line.text[0])
        visit->due = loop_now() + (Millis)visit->settings->limits.idle_timeout_s * 1000;
}

/* Keys that the pty has no room for are dropped, as a terminal drops them. */
static void pass_input(Visit *visit) {
    char bytes[PIECE_BYTES];
    for (int length; (length = ssh_channel_read_nonblocking(visit->login.channel, bytes,
                                                            sizeof bytes, false)) > 0;) {
        restart_idle_time(visit);
        if (visit->last_line.text[0] || write(visit->kiosk.pty, bytes, (size_t)length) < 0)
            break;
    }
    if (visit->requests.was_resized) {
        visit->requests.was_resized = false;
        kiosk_resize(&visit->kiosk, &visit->requests.terminal);
    }
}

/* Nothing piles up here for a slow visitor. Their client waits for the pty instead. */
static size_t room_for_output(const Visit *visit) {
    return is_sending(visit) ? 0
                             : min_u32(ssh_channel_window_size(visit->login.channel), PIECE_BYTES);
}

/* Returns false once the client has exited, and all that it wrote has been passed on. */
static bool pass_output(Visit *visit) {
    char bytes[PIECE_BYTES];
    size_t room = room_for_output(visit);
    if (room == 0)
        return true;
    ssize_t length = read(visit->kiosk.pty, bytes, room);
    if (length > 0)
        ssh_channel_write(visit->login.channel, bytes, (uint32_t)length);
    return length > 0 || (length < 0 && errno == EAGAIN);
}

static void pass_connection(const Visit *visit) {
    const Login *login = &visit->login;
    int socket;
    if (!handover_receive(visit->kiosk.channel, &(char){0}, 1, &socket) || socket < 0)
        return;
    server_hand_over(socket, visit->arrival->address.host, login->has_key ? login->key_hash : NULL);
    close(socket);
}

/* Returns the exit status for the visitor's ssh. */
static int run_client(Visit *visit) {
    Problem line;
    problem_set(&line, "You pressed no key for %s, so the connection was closed.",
                span_text(visit->settings->limits.idle_timeout_s).text);
    restart_idle_time(visit);
    while (is_connected(visit) && pass_output(visit) &&
           !(visit->last_line.text[0] && loop_now() >= visit->due)) {
        pass_connection(visit);
        pass_input(visit);
        count_input(visit);
        if (loop_now() >= visit->due)
            end_visit(visit, line.text);
        wait_for_news(visit, room_for_output(visit) ? visit->kiosk.pty : -1, visit->kiosk.channel);
    }
    int status = kiosk_end(&visit->kiosk);
    if (WIFSIGNALED(status) && is_connected(visit) && !visit->last_line.text[0]) {
        problem_set(&line, "a visitor's client ended by a signal: %s", strsignal(WTERMSIG(status)));
        server_tell(GATEWAY_WARNING, line.text);
        problem_set(&visit->last_line, "The game stopped. Connect again to get your seat back.");
    }
    return visit->last_line.text[0] || !WIFEXITED(status) ? EXIT_FAILURE : WEXITSTATUS(status);
}

static void close_channel(Visit *visit, int status) {
    ssh_channel channel = visit->login.channel;
    const char *line = visit->last_line.text, *end = visit->requests.has_pty ? "\r\n" : "\n";
    if (line[0]) {
        ssh_channel_write_stderr(channel, line, (uint32_t)strlen(line));
        ssh_channel_write_stderr(channel, end, (uint32_t)strlen(end));
    }
    ssh_channel_request_send_exit_status(channel, status);
    ssh_channel_close(channel);
    while (!(ssh_get_status(visit->session) & (SSH_CLOSED | SSH_CLOSED_ERROR)) &&
           loop_now() < visit->due)
        wait_for_news(visit, -1, -1);
}

/* With no channel to write on, the line goes in the protocol's goodbye. To close with input unread
 * would reset the connection and lose it, so the input is read to its end. */
static void disconnect(Visit *visit) {
    struct pollfd socket = {dup(visit->arrival->socket), POLLIN};
    char bytes[PIECE_BYTES];
    ssh_session_set_disconnect_message(visit->session, visit->last_line.text);
    ssh_set_fd_towrite(visit->session); /* Otherwise libssh may close before it has written. */
    ssh_disconnect(visit->session);
    while (loop_now() < visit->due &&
           poll(&socket, 1, (int)millis_since(loop_now(), visit->due)) > 0 &&
           read(socket.fd, bytes, sizeof bytes) > 0)
        continue;
    close(socket.fd);
}

/* A visitor whose network has gone must not keep a process, or seem to be in their seat. */
static void tune_socket(int socket) {
    fcntl(socket, F_SETFL, O_NONBLOCK);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
#ifdef __linux__
    setsockopt(socket, IPPROTO_TCP, TCP_KEEPIDLE, &(int){SILENCE_S / 2}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_KEEPINTVL, &(int){SILENCE_S / 10}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){SILENCE_S * 1000}, sizeof(int));
#endif
}

void visit_serve(const Arrival *arrival, const GatewaySettings *settings, const char *client) {
    Visit visit = {arrival, settings, arrival->session};
    int status = EXIT_FAILURE;
    tune_socket(arrival->socket);
    requests_init(&visit.requests);
    login_begin(&visit.login, visit.session, &visit.requests.callbacks);
    ssh_set_blocking(visit.session, false);
    ssh_set_counters(visit.session, &visit.traffic, NULL);
    kiosk_cap_memory();
    exchange_keys(&visit);
    if (arrival->refusal)
        problem_set(&visit.last_line, "%s", arrival->refusal);
    wait_for_request(&visit);
    if (visit.requests.wants_game && !visit.last_line.text[0] && start_client(&visit, client))
        status = run_client(&visit);

    visit.due = loop_now() + GOODBYE_MS;
    if (is_connected(&visit) && visit.requests.wants_game)
        close_channel(&visit, status);
    if (visit.event)
        ssh_event_free(visit.event);
    if (!visit.requests.wants_game && is_connected(&visit))
        disconnect(&visit);
    ssh_set_counters(visit.session, NULL, NULL);
}
