/* Where a command's product goes: standard output, or a file that appears whole or not at all. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "base/problem.h"

typedef struct {
    const char *name;
    FILE *file;
    char *target;    /* NULL unless a temporary file stands in for it */
    char *temporary; /* removed if the program is interrupted, or exits early */
    int error;
} Output;

/* NULL or "-" is standard output. Only one may be open at a time. On success, pair with
 * output_finish or output_abandon. */
bool output_open(Output *output, const char *path, Problem *problem);

/* Empties the buffer. A failure is remembered for output_finish. It fits a Sink's `drain`. */
bool output_drain(void *output, Buffer *buffer);

/* If anything failed, a file that was there before is still as it was. */
bool output_finish(Output *output, Problem *problem);
void output_abandon(Output *output);

/* Flushes standard output. It is no failure if its reader has left, as `head` does. */
bool output_flush_standard(void);

/* Opens, writes and finishes, for one buffer. It empties the buffer. */
bool output_write(const char *path, Buffer *bytes, Problem *problem);
