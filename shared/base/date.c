#include "base/date.h"

#include <time.h>

#include "base/text.h"

enum { FIRST_YEAR = 1970, LAST_YEAR = 2105 };

static struct tm parts_of(Date date) {
    struct tm parts;
    gmtime_r(&(time_t){date}, &parts);
    return parts;
}

DateText date_iso(Date date) {
    DateText result;
    struct tm parts = parts_of(date);
    strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return result;
}

DateText date_day(Date date) {
    DateText result = date_iso(date);
    result.text[sizeof "YYYY-MM-DD" - 1] = '\0';
    return result;
}

DateText date_minute(Date date) {
    DateText result = date_iso(date);
    result.text[sizeof "YYYY-MM-DD" - 1] = ' ';
    result.text[sizeof "YYYY-MM-DD HH:MM" - 1] = '\0';
    return result;
}

bool date_read_day(const char **cursor, Date *date) {
    const char *at = *cursor;
    uint32_t year, month, day;
    if (!text_read_number(&at, &year) || *at++ != '-' || !text_read_number(&at, &month) ||
        *at++ != '-' || !text_read_number(&at, &day) || year < FIRST_YEAR || year > LAST_YEAR ||
        month - 1 >= 12 || day - 1 >= 31)
        return false;
    *date = (Date)timegm(
        &(struct tm){.tm_year = (int)year - 1900, .tm_mon = (int)month - 1, .tm_mday = (int)day});
    *cursor = at;
    return parts_of(*date).tm_mday == (int)day; /* 30 February would roll over. */
}
