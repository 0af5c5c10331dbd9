/* What a host should know about a server that is running but not well. The log, `admin status`,
 * /healthz and the metrics all show these. */
#pragma once

#include "base/buffer.h"

typedef enum {
    WARNING_DISK_FULL,
    WARNING_STORE_FAILING,
    WARNING_NO_DESCRIPTORS,
    WARNING_SERVER_FULL,
    WARNING_DATABASE_AWAY,
    WARNING_KINDS
} Warning;

typedef struct {
    const char *name; /* for the metrics */
    const char *sentence;
} WarningText;

extern const WarningText WARNING_TEXTS[WARNING_KINDS];

typedef struct {
    bool applies[WARNING_KINDS];
} Warnings;

/* Appends the sentences of those that apply, separated by semicolons. Returns whether any does. */
bool warnings_describe(const Warnings *warnings, Buffer *out);
