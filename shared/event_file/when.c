#include "event_file/when.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>

#include "base/duration.h"
#include "base/memory.h"
#include "base/text.h"
#include "files/files.h"

static bool skip(const char **cursor, const char *word) {
    *cursor += strspn(*cursor, " ");
    bool found = strncasecmp(*cursor, word, strlen(word)) == 0;
    *cursor += found ? strlen(word) : 0;
    return found;
}

/* "am" must not be taken from the front of "America/Lima". */
static bool skip_word(const char **cursor, const char *word) {
    const char *at = *cursor;
    bool found = skip(&at, word) && !isalpha((unsigned char)*at);
    *cursor = found ? at : *cursor;
    return found;
}

static bool read_time_of_day(const char **cursor, uint32_t *seconds) {
    uint32_t parts[3] = {0}, count = 0;
    *cursor += strspn(*cursor, " Tt,");
    do {
        if (!text_read_number(cursor, &parts[count++]))
            return false;
    } while (count < 3 && skip(cursor, ":"));
    if (count == 3 && **cursor == '.')
        *cursor += 1 + strspn(*cursor + 1, "0123456789");

    bool pm = skip_word(cursor, "pm"), twelve_hour = pm || skip_word(cursor, "am");
    if (twelve_hour ? parts[0] - 1 >= 12 : count == 1 || parts[0] > 23)
        return false;
    uint32_t hour = twelve_hour ? parts[0] % 12 + 12 * pm : parts[0];
    *seconds = hour * 3600 + parts[1] * 60 + parts[2];
    return parts[1] < 60 && parts[2] < 60;
}

/* "Z", "UTC", "+01:00", "GMT-5", "+0530". */
static bool read_offset(const char *text, int64_t *offset) {
    bool named = skip(&text, "UTC") || skip(&text, "GMT") || skip_word(&text, "Z");
    bool behind = skip(&text, "-") || skip(&text, "−");
    uint32_t hours = 0, minutes = 0;
    if (behind || skip(&text, "+")) {
        const char *digits = text;
        if (!text_read_number(&text, &hours))
            return false;
        if (text - digits == 4) {
            minutes = hours % 100;
            hours /= 100;
        } else if (skip(&text, ":") && !text_read_number(&text, &minutes)) {
            return false;
        }
    } else if (!named) {
        return false;
    }
    *offset = (behind ? -1 : 1) * ((int64_t)hours * 3600 + (int64_t)minutes * 60);
    return *text == '\0' && hours <= 14 && minutes < 60;
}

/* `written` is the local time as it was typed, counted as if it were UTC. */
static bool in_local_zone(Date written, When *when, Problem *problem) {
    int found = 0;
    for (int summer = 0; summer <= 1; summer++) {
        struct tm parts;
        gmtime_r(&(time_t){written}, &parts);
        parts.tm_isdst = summer;
        time_t date = mktime(&parts);
        if (date < 0 || date + parts.tm_gmtoff != written || (found && date == when->seconds))
            continue;
        found++;
        when->seconds = (uint32_t)date;
        long minutes = labs(parts.tm_gmtoff) / 60;
        snprintf(when->zone, sizeof when->zone, "%.8s, UTC%c%02d:%02d", parts.tm_zone,
                 parts.tm_gmtoff < 0 ? '-' : '+', (int)(minutes / 60 % 24), (int)(minutes % 60));
    }
    return found == 1 ||
           problem_set(problem,
                       "%s %s in that zone, as the clocks change: add an offset like +01:00",
                       date_minute(written).text, found ? "comes twice" : "does not exist");
}

static bool in_named_zone(const char *zone, Date written, When *when, Problem *problem) {
    const char *folder = getenv("TZDIR");
    struct stat rules; /* The C library takes a folder, like America/Argentina, for UTC. */
    if (!strchr(zone, '/') || strchr(zone, '.') ||
        stat(path_join(folder ? folder : "/usr/share/zoneinfo", zone).text, &rules) != 0 ||
        !S_ISREG(rules.st_mode))
        return problem_set(problem,
                           "the zone '%.40s' is unknown or ambiguous: give UTC, an offset "
                           "like +01:00, or a place like Europe/Paris",
                           zone);
    char *own = getenv("TZ");
    own = own ? mem_string(own) : NULL;
    setenv("TZ", zone, 1);
    bool good = in_local_zone(written, when, problem);
    if (own)
        setenv("TZ", own, 1);
    else
        unsetenv("TZ");
    tzset();
    free(own);
    return good;
}

bool when_parse(const char *text, When *when, Problem *problem) {
    *when = (When){.is_relative = true};
    const char *at = text;
    bool from_now = skip(&at, "now");
    if (from_now && *at == '\0')
        return true;
    if ((skip(&at, "+") || skip_word(&at, "in")) && span_parse(at, &when->seconds))
        return true;

    Date day;
    uint32_t seconds;
    int64_t offset;
    at = text;
    when->is_relative = false;
    if (!date_read_day(&at, &day) || !read_time_of_day(&at, &seconds))
        return problem_set(problem,
                           "'%.60s' is not a time: write now, +2h, or a date and time "
                           "with the year first, like 2026-12-31 18:00 +01:00",
                           text);
    at += strspn(at, " ");
    when->zone_assumed = *at == '\0';
    if (when->zone_assumed)
        return in_local_zone(day + seconds, when, problem);
    if (!read_offset(at, &offset))
        return in_named_zone(at, day + seconds, when, problem);
    when->seconds = (uint32_t)(day + seconds - offset);
    return true;
}
