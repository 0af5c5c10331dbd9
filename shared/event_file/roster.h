/* A roster: one name a line, or a spreadsheet's table with a column of names. */
#pragma once

#include "base/problem.h"
#include "event_file/remarks.h"

enum { ROSTER_MAX_BYTES = 2 * 1024 * 1024 };

typedef struct {
    const char **names; /* clean, and all different */
    uint32_t count;
    const char *note; /* how the text was read, for the organiser to check */
    bool has_heading;
} Roster;

typedef struct {
    const char *column; /* the heading of the names, or NULL to find it */
    bool is_seeded;     /* the order matters, so a column of seeds is followed */
} RosterOptions;

/* `text` is UTF-8 with "\n" line ends. All of the result lives in the pool of the remarks, and each
 * bad row gets one of those. */
bool roster_parse(const char *text, RosterOptions options, Remarks *remarks, Roster *roster,
                  Problem *problem);
