/* A roster: one name a line, or a spreadsheet's table with a column of names. */
#pragma once

#include "base/pool.h"
#include "base/problem.h"

enum { ROSTER_MAX_BYTES = 2 * 1024 * 1024 };

typedef struct {
    const char **names; /* clean, and all different */
    uint32_t count;
    const char *note; /* how the text was read, for the organiser to check */
} Roster;

/* `text` is UTF-8 with "\n" line ends. `column` is the heading of the names, or NULL to find it.
 * All of the result lives in the pool. A problem names the row. */
bool roster_parse(const char *text, const char *column, Pool *pool, Roster *roster,
                  Problem *problem);
