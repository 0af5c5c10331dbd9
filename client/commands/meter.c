#include "client/commands/meter.h"

#include <stdio.h>
#include <unistd.h>

#include "net/loop.h"

enum { QUIET_MS = 250, UPDATE_MS = 100, BAR_COLUMNS = 30, LINE_COLUMNS = 56 };

static void show(void *context, const char *stage, uint64_t done, uint64_t total) {
    static const char BAR[BAR_COLUMNS + 1] = "##############################";
    Meter *meter = context;
    Millis now = loop_now();
    if (now < meter->next_at && (!meter->stage || stage == meter->stage))
        return;
    meter->next_at = now + UPDATE_MS;
    meter->stage = stage;
    if (total == 0) {
        fprintf(stderr, "\r%-*s", LINE_COLUMNS, stage);
        return;
    }
    fprintf(stderr, "\r%-18s [%-*.*s] %3d%%", stage, BAR_COLUMNS, (int)(done * BAR_COLUMNS / total),
            BAR, (int)(done * 100 / total));
}

const Progress *meter_start(Meter *meter) {
    *meter = (Meter){.progress = {show, meter}, .next_at = loop_now() + QUIET_MS};
    return isatty(STDERR_FILENO) ? &meter->progress : NULL;
}

void meter_clear(Meter *meter) {
    if (meter->stage)
        fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "");
    meter->stage = NULL;
}
