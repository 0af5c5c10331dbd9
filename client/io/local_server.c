#include "client/io/local_server.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "net/loop.h"

static const char PROGRAM[] = "mazerace-server";
static const char READY[] = "listening on ";

/* The server beside this program, which is the same release; failing that, the one on PATH. */
static void find_program(char path[PATH_MAX]) {
    size_t size = PATH_MAX - sizeof PROGRAM;
    char *slash = uv_exepath(path, &size) == 0 ? strrchr(path, '/') : NULL;
    if (slash)
        memcpy(slash + 1, PROGRAM, sizeof PROGRAM);
    if (!slash || access(path, X_OK) != 0)
        memcpy(path, PROGRAM, sizeof PROGRAM);
}

static void on_child_exit(uv_process_t *process, int64_t status, int signal_number) {
    (void)status;
    (void)signal_number;
    LocalServer *server = process->data;
    loop_close_handle(process);
    if (server->on_lost)
        server->on_lost(server->owner);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)handle;
    (void)suggested;
    static char bytes[256];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_output(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    LocalServer *server = stream->data;
    if (length > 0)
        buffer_append(&server->said, buffer->base, (size_t)length);
    server->done_reading = length < 0 || strchr(buffer_text(&server->said), '\n');
    if (server->done_reading)
        uv_read_stop(stream);
}

static int spawn(LocalServer *server, uv_loop_t *loop) {
    char path[PATH_MAX];
    find_program(path);
    /* The long grace keeps everyone's seat through a Ctrl-Z. */
    char *arguments[] = {path, "--child", "--listen", "127.0.0.1:0", "--grace", "3600", NULL};
    uv_stdio_container_t stdio[] = {
        {.flags = UV_CREATE_PIPE | UV_READABLE_PIPE, .data.stream = (uv_stream_t *)&server->input},
        {.flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&server->output},
        {.flags = UV_INHERIT_FD, .data.fd = STDERR_FILENO},
    };
    uv_process_options_t options = {
        .file = path,
        .args = arguments,
        .exit_cb = on_child_exit,
        .flags = UV_PROCESS_DETACHED, /* Keys typed at the terminal signal only us. */
        .stdio = stdio,
        .stdio_count = COUNT_OF(stdio),
    };
    return uv_spawn(loop, &server->process, &options);
}

bool local_server_start(LocalServer *server, uv_loop_t *loop, Problem *problem) {
    *server = (LocalServer){0};
    uv_pipe_init(loop, &server->input, 0);
    uv_pipe_init(loop, &server->output, 0);
    int status = spawn(server, loop);
    server->process.data = server->output.data = server;
    if (status < 0) {
        loop_close_handle(&server->process);
        return problem_set(problem, "cannot start %s: %s. It belongs beside mazerace, or on PATH",
                           PROGRAM, uv_strerror(status));
    }

    uv_read_start((uv_stream_t *)&server->output, lend_buffer, on_output);
    while (!server->done_reading)
        uv_run(loop, UV_RUN_ONCE);
    server->said.length = strcspn(buffer_text(&server->said), "\n");
    const char *line = buffer_text(&server->said);
    if (strncmp(line, READY, strlen(READY)) != 0)
        return problem_set(problem, "%s stopped before it was ready", PROGRAM);
    return address_parse(line + strlen(READY), 0, &server->address, problem);
}

void local_server_stop(LocalServer *server) {
    server->on_lost = NULL;
    loop_close_handle(&server->input);
    loop_close_handle(&server->output);
    buffer_free(&server->said);
}
