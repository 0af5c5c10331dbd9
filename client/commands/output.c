#include "client/commands/output.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

static char *volatile unfinished;

static void remove_unfinished(void) {
    if (unfinished)
        unlink(unfinished);
}

static void on_signal(int number) {
    remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

static void guard(char *temporary) {
    static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};
    unfinished = temporary;
    atexit(remove_unfinished);
    for (size_t i = 0; i < COUNT_OF(STOPS); i++)
        if (signal(STOPS[i], on_signal) == SIG_IGN)
            signal(STOPS[i], SIG_IGN);
}

static mode_t usual_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* The file is made beside the target, so that renaming is atomic. A symbolic link is followed. */
static FILE *open_temporary(Output *output, const char *path, mode_t mode) {
    output->target = realpath(path, NULL);
    if (!output->target)
        output->target = mem_string(path);
    const char *slash = strrchr(output->target, '/');
    Buffer name = {0};
    buffer_printf(&name, "%.*s.mazerace-XXXXXX", slash ? (int)(slash + 1 - output->target) : 0,
                  output->target);
    output->temporary = (char *)buffer_text(&name);

    guard(output->temporary);
    int descriptor = mkstemp(output->temporary);
    if (descriptor < 0)
        return NULL;
    fchmod(descriptor, mode);
    return fdopen(descriptor, "wb");
}

static bool failed(const Output *output, int error, Problem *problem) {
    return problem_set(problem, "cannot write %s: %s", output->name, strerror(error));
}

bool output_open(Output *output, const char *path, Problem *problem) {
    signal(SIGXFSZ, SIG_IGN); /* A file size limit should be an error like a full disk. */
    if (!path || strcmp(path, "-") == 0) {
        *output = (Output){"to standard output", stdout};
        return true;
    }
    *output = (Output){path};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && lstat(path, &status) == 0)
        return problem_set(problem, "cannot write %s: it is a link to a file that does not exist",
                           path);
    if (*path == '\0' || (exists && !S_ISREG(status.st_mode)))
        output->file = fopen(path, "wb"); /* A device or a pipe cannot be replaced. */
    else if (!exists || access(path, W_OK) == 0)
        output->file = open_temporary(output, path, exists ? status.st_mode & 0777 : usual_mode());
    if (output->file)
        return true;
    int error = errno;
    output_abandon(output);
    return failed(output, error, problem);
}

bool output_drain(void *context, Buffer *buffer) {
    Output *output = context;
    if (!output->error && buffer->length > 0 &&
        fwrite(buffer->bytes, 1, buffer->length, output->file) != buffer->length)
        output->error = errno;
    buffer->length = 0;
    return !output->error;
}

void output_abandon(Output *output) {
    if (output->file && output->file != stdout)
        fclose(output->file);
    remove_unfinished();
    unfinished = NULL;
    free(output->temporary);
    free(output->target);
    *output = (Output){output->name};
}

bool output_finish(Output *output, Problem *problem) {
    int error = output->error;
    if (!error && fflush(output->file) != 0)
        error = errno;
    if (!error && output->temporary &&
        (fsync(fileno(output->file)) != 0 || rename(output->temporary, output->target) != 0))
        error = errno;
    if (error == EPIPE && output->file == stdout)
        error = 0;
    output_abandon(output);
    return !error || failed(output, error, problem);
}

bool output_flush_standard(void) {
    struct pollfd out = {
        STDOUT_FILENO}; /* The write that failed may be long past, and errno too. */
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           (poll(&out, 1, 0) == 1 && (out.revents & (POLLERR | POLLHUP)));
}

bool output_write(const char *path, Buffer *bytes, Problem *problem) {
    Output output;
    if (!output_open(&output, path, problem))
        return false;
    output_drain(&output, bytes);
    return output_finish(&output, problem);
}
