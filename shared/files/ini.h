/* INI files as people really type them: indented, quoted, commented, under a title. */
#pragma once

#include "base/problem.h"

typedef struct {
    const char *section; /* empty above the first */
    const char *key;
    const char *value;
    const char *comment; /* what follows the value, from its ';' or '#'; or empty */
    int line;
} IniEntry;

typedef struct {
    bool (*take)(void *context, const IniEntry *entry, Problem *problem);
    bool (*is_key)(const char *word); /* tells a first setting from a title */
} IniFormat;

/* `text` is UTF-8 with "\n" line ends. Stops at the first problem, which starts "line N: ". */
bool ini_read(const char *text, const IniFormat *format, void *context, Problem *problem);
