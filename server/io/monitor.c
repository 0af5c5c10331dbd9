#include "server/io/monitor.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "net/loop.h"

enum { PERIOD_MS = 1000 };

static void keep_spares(Monitor *monitor, size_t count) {
    while (monitor->spare_count > count)
        close(monitor->spares[--monitor->spare_count]);
}

/* Descriptors have run out unless as many again as the spares can be opened. */
static bool has_descriptors(Monitor *monitor) {
    for (int spare; monitor->spare_count < COUNT_OF(monitor->spares) &&
                    (spare = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0;)
        monitor->spares[monitor->spare_count++] = spare;
    bool enough =
        monitor->spare_count == COUNT_OF(monitor->spares) || (errno != EMFILE && errno != ENFILE);
    keep_spares(monitor, enough ? SPARE_DESCRIPTORS : 0);
    return enough;
}

static void check(uv_timer_t *timer) {
    Monitor *monitor = timer->data;
    server_set_warning(monitor->server, WARNING_DISK_FULL,
                       data_directory_is_full(monitor->directory));
    server_set_warning(monitor->server, WARNING_NO_DESCRIPTORS, !has_descriptors(monitor));
}

void monitor_start(Monitor *monitor, uv_loop_t *loop, Server *server,
                   const DataDirectory *directory) {
    *monitor = (Monitor){server, directory};
    uv_timer_init(loop, &monitor->timer);
    monitor->timer.data = monitor;
    uv_timer_start(&monitor->timer, check, PERIOD_MS, PERIOD_MS);
    check(&monitor->timer);
}

void monitor_stop(Monitor *monitor) {
    keep_spares(monitor, 0);
    loop_close_handle(&monitor->timer);
}
