/* Dates in UTC. Nothing here reads a clock. */
#pragma once

#include "base/problem.h"

/* Seconds since 1970 began. */
typedef uint32_t Date;

enum { SECONDS_IN_A_DAY = 24 * 3600 };

/* The start of 2100, which leaves room to add years to a date. */
#define LATEST_DATE UINT32_C(4102444800)

typedef struct {
    char text[24];
} DateText;

DateText date_day(Date date);    /* 2026-12-25 */
DateText date_minute(Date date); /* 2026-12-25 08:30 */
DateText date_iso(Date date);    /* 2026-12-25T08:30:14Z */

static inline Date date_next_midnight(Date date) {
    return date - date % SECONDS_IN_A_DAY + SECONDS_IN_A_DAY;
}

/* Reads YYYY-MM-DD as the start of that day, and moves past it. */
bool date_read_day(const char **cursor, Date *date);
