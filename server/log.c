#include "server/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"
#include "net/loop.h"

static _Atomic int last_level = -1; /* The webhook's thread logs too. */

void log_set_level(LogLevel level) {
    last_level = (int)level;
}

void log_printf(LogLevel level, const char *format, ...) {
    if ((int)level > last_level)
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_plain(line);
    fprintf(stderr, "%s %-5s %s\n", date_iso((Date)(loop_date_ms() / 1000)).text,
            LOG_LEVEL_NAMES[level], text_trim(line));
}

void log_line(LogLevel level, const char *line) {
    log_printf(level, "%s", line);
}
