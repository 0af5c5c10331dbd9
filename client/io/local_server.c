#include "client/io/local_server.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "files/files.h"
#include "net/local.h"
#include "net/loop.h"

static const char PROGRAM[] = "mazerace-server";

static void on_child_exit(uv_process_t *process, int64_t status, int signal_number) {
    (void)status;
    (void)signal_number;
    LocalServer *server = process->data;
    loop_close_handle(process);
    if (server->on_lost && !server->is_shared)
        server->on_lost(server->owner);
}

static void on_output(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    LocalServer *server = stream->data;
    if (length >= 0) {
        buffer_append(&server->text, buffer->base, (size_t)length);
        return;
    }
    if (strstr(buffer_text(&server->text), SERVING_OTHERS))
        loop_close_handle(&server->process); /* We need not wait for it. */
    buffer_free(&server->text);
    loop_close_handle(stream);
}

/* Waits while a server that had no players left is closing. */
static int take_players_lock(const char *directory) {
    Problem unused;
    if (!files_make_directory(directory, &unused))
        return -1;
    int lock = open(path_join(directory, PLAYERS_LOCK).text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock >= 0 && flock(lock, LOCK_SH) != 0) {
        close(lock);
        return -1;
    }
    return lock;
}

static int spawn(LocalServer *server, uv_loop_t *loop, char *directory) {
    Path path = process_find_program(PROGRAM);
    /* The long grace keeps everyone's seat through a Ctrl-Z. With nowhere to write, one can still
     * play, and is told that nothing is saved. */
    char *arguments[] = {path.text,     "--child", "--listen",
                         "127.0.0.1:0", "--grace", "3600",
                         "--data",      directory, server->lock < 0 ? "--no-records" : NULL,
                         NULL};
    uv_stdio_container_t stdio[] = {
        {.flags = UV_CREATE_PIPE | UV_READABLE_PIPE, .data.stream = (uv_stream_t *)&server->input},
        {.flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&server->output},
        {.flags = UV_INHERIT_FD, .data.fd = STDERR_FILENO},
    };
    uv_process_options_t options = {
        .file = path.text,
        .args = arguments,
        .exit_cb = on_child_exit,
        .flags = UV_PROCESS_DETACHED, /* Keys typed at the terminal signal only us. */
        .stdio = stdio,
        .stdio_count = COUNT_OF(stdio),
    };
    return uv_spawn(loop, &server->process, &options);
}

/* Reads the first line as it comes, since the end of a shared server's output follows at once. */
static void on_first_output(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    LocalServer *server = stream->data;
    if (length > 0)
        buffer_append(&server->text, buffer->base, (size_t)length);
    server->has_first_line = length < 0 || strchr(buffer_text(&server->text), '\n');
    if (server->has_first_line)
        uv_read_stop(stream);
}

static bool read_address(LocalServer *server, Problem *problem) {
    server->text.length = strcspn(buffer_text(&server->text), "\n");
    const char *line = buffer_text(&server->text);
    server->is_shared = strncmp(line, ALREADY_SERVED_ON, strlen(ALREADY_SERVED_ON)) == 0;
    const char *lead = server->is_shared ? ALREADY_SERVED_ON : LISTENING_ON;
    if (strncmp(line, lead, strlen(lead)) != 0)
        return problem_set(problem, "%s stopped before it was ready", PROGRAM);
    return address_parse(line + strlen(lead), 0, &server->address, problem);
}

/* Runs the loop until the server is listening. */
static bool start(LocalServer *server, uv_loop_t *loop, Problem *problem) {
    Path directory = path_in_data("local");
    *server = (LocalServer){.lock = take_players_lock(directory.text)};
    uv_pipe_init(loop, &server->input, 0);
    uv_pipe_init(loop, &server->output, 0);
    int status = spawn(server, loop, directory.text);
    server->process.data = server->output.data = server;
    if (status < 0) {
        loop_close_handle(&server->process);
        loop_close_handle(&server->output);
        return problem_set(problem, "cannot start %s: %s. It belongs beside mazerace, or on PATH",
                           PROGRAM, uv_strerror(status));
    }

    uv_read_start((uv_stream_t *)&server->output, loop_lend_buffer, on_first_output);
    while (!server->has_first_line)
        uv_run(loop, UV_RUN_ONCE);
    bool ready = read_address(server, problem);
    buffer_free(&server->text);
    if (uv_read_start((uv_stream_t *)&server->output, loop_lend_buffer, on_output) < 0)
        loop_close_handle(&server->output);
    return ready;
}

void local_server_stop(LocalServer *server) {
    if (!server)
        return;
    server->on_lost = NULL;
    if (server->lock >= 0)
        close(server->lock);
    server->lock = -1;
    loop_close_handle(&server->input);
}

bool local_server_run(bool wanted, LoopMain *run, void (*on_lost)(void *owner), void *owner,
                      Problem *problem) {
    uv_loop_t loop;
    LocalServer server, *local = wanted ? &server : NULL;
    loop_open(&loop);
    bool started = !local || start(local, &loop, problem);
    server.on_lost = on_lost;
    server.owner = owner;
    bool succeeded = started && run(owner, &loop, local, problem);
    local_server_stop(local);
    loop_run_to_end(&loop);
    return succeeded;
}
