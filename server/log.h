/* The log on standard error: one plain line for each entry, with its date and level. */
#pragma once

#include "server/core/server.h"

/* Entries of a later level are dropped. Until this is called, all are. */
void log_set_level(LogLevel level);

void log_line(LogLevel level, const char *line);
void log_printf(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);
