/* Checks the disk and the file descriptors once a second, and tells the core's warnings. */
#pragma once

#include <uv.h>

#include "server/core/server.h"
#include "server/io/data_directory.h"

enum { SPARE_DESCRIPTORS = 4 };

typedef struct {
    Server *server;
    const DataDirectory *directory;
    uv_timer_t timer;
    int spares[2 * SPARE_DESCRIPTORS]; /* given up when no other is left, so an admin can get in */
    size_t spare_count;
} Monitor;

void monitor_start(Monitor *monitor, uv_loop_t *loop, Server *server,
                   const DataDirectory *directory);

/* Does nothing for a monitor that was never started. */
void monitor_stop(Monitor *monitor);
