#include "server/io/parents.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "files/files.h"
#include "net/local.h"
#include "net/loop.h"

enum { POLL_MS = 200 };

/* The lock is then kept until exit, so a game that starts meanwhile waits for the directory. */
static bool all_gone(const Parents *parents) {
    return parents->lock < 0 || flock(parents->lock, LOCK_EX | LOCK_NB) == 0 ||
           errno != EWOULDBLOCK;
}

static void on_poll(uv_timer_t *timer) {
    Parents *parents = timer->data;
    if (all_gone(parents))
        parents->on_all_gone(parents->owner);
}

/* The game that started this server, and whatever reads its output, wait for these to close. */
static void let_go_of_output(void) {
    fputs(SERVING_OTHERS, stdout);
    fflush(stdout);
    int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere < 0)
        return;
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

static void on_input(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer) {
    (void)buffer;
    Parents *parents = stream->data;
    if (length >= 0)
        return;
    loop_close_handle(stream);
    if (all_gone(parents)) {
        parents->on_all_gone(parents->owner);
        return;
    }
    let_go_of_output();
    uv_timer_start(&parents->poll, on_poll, POLL_MS, POLL_MS);
}

bool parents_follow(Parents *parents, uv_loop_t *loop, const char *directory, Problem *problem) {
    if (uv_guess_handle(STDIN_FILENO) != UV_NAMED_PIPE)
        return problem_set(problem, "--child needs a pipe as standard input");
    parents->lock = directory ? open(path_join(directory, PLAYERS_LOCK).text, O_RDONLY) : -1;
    uv_timer_init(loop, &parents->poll);
    uv_pipe_init(loop, &parents->input, 0);
    parents->input.data = parents->poll.data = parents;
    uv_pipe_open(&parents->input, STDIN_FILENO);
    uv_read_start((uv_stream_t *)&parents->input, loop_lend_buffer, on_input);
    return true;
}

void parents_close(Parents *parents) {
    loop_close_handle(&parents->input);
    loop_close_handle(&parents->poll);
}
