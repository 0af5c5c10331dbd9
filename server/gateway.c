#include "server/gateway.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "net/handover.h"
#include "net/loop.h"
#include "server/log.h"

enum { READY_WITHIN_MS = 20000, RESTART_AFTER_MS = 1000, STOP_WITHIN_MS = 6000 };

bool gateway_is_installed(Problem *problem) {
    return strchr(process_find_program(GATEWAY_PROGRAM).text, '/') ||
           problem_set(problem, "--ssh needs the program " GATEWAY_PROGRAM
                                " beside this one. Install libssh (on Debian, libssh-dev), and "
                                "build again with -DMAZERACE_SSH=ON");
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

static void restart(uv_timer_t *timer);

static void on_ended(uv_process_t *process, int64_t status, int signal_number) {
    Gateway *gateway = process->data;
    uv_close((uv_handle_t *)process, free_handle);
    gateway->process = NULL;
    if (gateway->is_stopping) {
        loop_close_handle(&gateway->timer);
        return;
    }
    log_printf(LOG_ERROR, "the ssh gateway ended with %s %d, and is being started again",
               signal_number ? "signal" : "status", signal_number ? signal_number : (int)status);
    uv_timer_start(&gateway->timer, restart, RESTART_AFTER_MS, 0);
}

static bool spawn(Gateway *gateway, Problem *problem) {
    Path path = process_find_program(GATEWAY_PROGRAM);
    uv_stdio_container_t inherited[] = {
        [STDIN_FILENO] = {UV_INHERIT_FD, .data.fd = gateway->lifeline[1]},
        [STDERR_FILENO] = {UV_INHERIT_FD, .data.fd = STDERR_FILENO},
        [GATEWAY_CHANNEL_FD] = {UV_INHERIT_FD, .data.fd = gateway->channel[1]},
        [GATEWAY_LISTENER_FD] = {UV_INHERIT_FD, .data.fd = gateway->socket},
    };
    uv_process_options_t options = {
        .file = path.text,
        .args = (char *[]){path.text, NULL},
        .exit_cb = on_ended,
        .flags = UV_PROCESS_DETACHED, /* Keys typed at the terminal signal only us. */
        .stdio = inherited,
        .stdio_count = COUNT_OF(inherited),
    };
    int none; /* The last gateway may have ended before it had read its settings. */
    handover_receive(gateway->channel[1], &(char){0}, 1, &none);
    handover_send(gateway->channel[0], &gateway->settings, sizeof gateway->settings, -1);
    uv_process_t *process = MEM_NEW(uv_process_t);
    int status = uv_spawn(gateway->timer.loop, process, &options);
    process->data = gateway;
    if (status == 0)
        gateway->process = process;
    else
        uv_close((uv_handle_t *)process, free_handle);
    return status == 0 ||
           problem_set(problem, "cannot start " GATEWAY_PROGRAM ": %s", uv_strerror(status));
}

static void restart(uv_timer_t *timer) {
    Problem problem;
    if (spawn(timer->data, &problem))
        return;
    log_printf(LOG_ERROR, "%s", problem.text);
    uv_timer_start(timer, restart, RESTART_AFTER_MS, 0);
}

static bool receive(const Gateway *gateway, GatewayMessage *message, int *socket) {
    bool came = handover_receive(gateway->channel[0], message, sizeof *message, socket);
    message->text[sizeof message->text - 1] = '\0';
    return came;
}

static void on_message(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    Gateway *gateway = poll->data;
    GatewayMessage message;
    int socket;
    if (!receive(gateway, &message, &socket))
        return;
    if (socket >= 0)
        pump_add_ssh_visitor(gateway->pump, socket, message.text,
                             message.has_key ? message.key_hash : NULL);
    else if (message.kind == GATEWAY_WARNING || message.kind == GATEWAY_FAILED)
        log_printf(LOG_WARN, "the ssh gateway: %s", message.text);
}

bool gateway_listen(Gateway *gateway, uv_loop_t *loop, const Address *address, Problem *problem) {
    gateway->listener = (Listener){"--ssh", "a bare port"};
    return listener_open(&gateway->listener, loop, address, problem);
}

bool gateway_start(Gateway *gateway, Pump *pump, Problem *problem) {
    uv_loop_t *loop = gateway->listener.tcp.loop;
    if (!socket_pair(SOCK_DGRAM, gateway->channel) || !socket_pair(SOCK_STREAM, gateway->lifeline))
        return problem_set(problem, "cannot start the ssh gateway: %s", strerror(errno));
    gateway->pump = pump;
    gateway->socket = listener_take_socket(&gateway->listener);
    uv_timer_init(loop, &gateway->timer);
    uv_poll_init(loop, &gateway->poll, gateway->channel[0]);
    gateway->timer.data = gateway->poll.data = gateway;
    uv_poll_start(&gateway->poll, UV_READABLE, on_message);
    if (!spawn(gateway, problem))
        return false;

    GatewayMessage first;
    int none;
    while (poll(&(struct pollfd){gateway->channel[0], POLLIN}, 1, READY_WITHIN_MS) < 0)
        continue;
    if (!receive(gateway, &first, &none))
        return problem_set(problem, GATEWAY_PROGRAM " did not start: see any message above");
    text_copy(gateway->fingerprint, sizeof gateway->fingerprint, first.text);
    return first.kind == GATEWAY_READY || problem_set(problem, "%s", first.text);
}

static void kill_gateway(uv_timer_t *timer) {
    Gateway *gateway = timer->data;
    uv_process_kill(gateway->process, SIGKILL);
}

void gateway_stop(Gateway *gateway) {
    loop_close_handle(&gateway->listener.tcp);
    if (!gateway->pump)
        return;
    gateway->is_stopping = true;
    loop_close_handle(&gateway->poll);
    close(gateway->socket);
    for (size_t end = 0; end < 2; end++) {
        close(gateway->channel[end]);
        close(gateway->lifeline[end]);
    }
    if (gateway->process)
        uv_timer_start(&gateway->timer, kill_gateway, STOP_WITHIN_MS, 0);
    else
        loop_close_handle(&gateway->timer);
}
