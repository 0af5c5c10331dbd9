#include "event_file/when.h"

#include <ctype.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "base/buffer.h"
#include "base/duration.h"
#include "base/memory.h"
#include "base/text.h"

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

static bool scan(const char **cursor, const char *format, struct tm *parts) {
    const char *end = strptime(*cursor + strspn(*cursor, " ,.-"), format, parts);
    *cursor = end ? end : *cursor;
    return end != NULL;
}

/* The first format is for "Sept". */
static bool scan_month(const char **cursor, struct tm *parts) {
    return scan(cursor, "%bt", parts) || scan(cursor, "%b", parts);
}

/* The year comes first or the month is a word, since 03/05 means different days to different
 * people. A weekday in front must be the right one. */
static bool read_day(const char **cursor, Date *day) {
    static const char *const ORDINALS[] = {"st", "nd", "rd", "th"};
    struct tm parts = {0}, weekday = {0};
    const char *at = *cursor;
    bool has_weekday = scan(&at, "%a", &weekday);
    if (!scan(&at, "%Y-%m-%d", &parts) && !scan(&at, "%Y/%m/%d", &parts) &&
        !scan(&at, "%Y.%m.%d", &parts)) {
        bool month_first = scan_month(&at, &parts);
        if (!scan(&at, "%d", &parts))
            return false;
        for (size_t i = 0; i < COUNT_OF(ORDINALS); i++)
            skip_word(&at, ORDINALS[i]);
        if (!(month_first || scan_month(&at, &parts)) || !scan(&at, "%Y", &parts))
            return false;
    }
    int day_of_month = parts.tm_mday; /* 30 February would roll over. */
    time_t start = timegm(&parts);
    *day = (Date)start;
    *cursor = at;
    return start >= 0 && start < (time_t)UINT32_MAX - 2 * (time_t)SECONDS_IN_A_DAY &&
           parts.tm_mday == day_of_month && (!has_weekday || weekday.tm_wday == parts.tm_wday);
}

static bool read_time_of_day(const char **start, uint32_t *seconds) {
    uint32_t parts[3] = {0}, count = 0;
    const char *at = *start + strspn(*start, " Tt,");
    if (skip_word(&at, "at"))
        at += strspn(at, " ");
    do {
        if (!text_read_number(&at, &parts[count++]))
            return false;
    } while (count < 3 && skip(&at, ":"));
    if (count == 3 && *at == '.')
        at += 1 + strspn(at + 1, "0123456789");

    bool pm = skip_word(&at, "pm"), twelve_hour = pm || skip_word(&at, "am");
    if ((twelve_hour ? parts[0] - 1 >= 12 : count == 1 || parts[0] > 23) || parts[1] >= 60 ||
        parts[2] >= 60)
        return false;
    uint32_t hour = twelve_hour ? parts[0] % 12 + 12 * pm : parts[0];
    *seconds = hour * 3600 + parts[1] * 60 + parts[2];
    *start = at;
    return true;
}

/* Reads "Z", "UTC", "+01:00", "GMT-5" or "+0530". TZ counts the other way, to the west. */
static bool read_offset(const char *text, When *when) {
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
    snprintf(when->zone, sizeof when->zone, "UTC%c%u:%02u", behind ? '+' : '-', hours, minutes);
    return *text == '\0' && hours <= 14 && minutes < 60;
}

/* Finds a place such as "america/new york" among the system's zones, in any letter case. */
static bool read_place(const char *text, When *when) {
    const char *folder = getenv("TZDIR") ? getenv("TZDIR") : "/usr/share/zoneinfo";
    if (*text == '/' || !strchr(text, '/') || strpbrk(text, ".*?[\\"))
        return false;
    Buffer pattern = {0};
    buffer_printf(&pattern, "%s/", folder);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (isalpha(*at))
            buffer_printf(&pattern, "[%c%c]", tolower(*at), toupper(*at));
        else
            buffer_append(&pattern, *at == ' ' ? "_" : (const char *)at, 1);
    glob_t found = {0};
    const char *path =
        glob(buffer_text(&pattern), GLOB_MARK, NULL, &found) == 0 ? found.gl_pathv[0] : "/";
    bool is_file = path[strlen(path) - 1] != '/'; /* America/Argentina is a folder. */
    if (is_file)
        text_copy(when->zone, sizeof when->zone, path + strlen(path) - strlen(text));
    globfree(&found);
    buffer_free(&pattern);
    return is_file;
}

/* An empty zone changes nothing. Pass the result to leave_zone. */
static char *enter_zone(const char *zone) {
    char *own = getenv("TZ") ? mem_string(getenv("TZ")) : NULL;
    if (*zone)
        setenv("TZ", zone, 1);
    tzset();
    return own;
}

static void leave_zone(char *own) {
    if (own)
        setenv("TZ", own, 1);
    else
        unsetenv("TZ");
    tzset();
    free(own);
}

static Date today_in(const char *zone, Date now) {
    struct tm parts;
    char *own = enter_zone(zone);
    localtime_r(&(time_t){now}, &parts);
    leave_zone(own);
    return (Date)(now + parts.tm_gmtoff) / SECONDS_IN_A_DAY * SECONDS_IN_A_DAY;
}

/* Finds the one moment at which the zone's clocks show what was written. */
static bool resolve(When *when, Problem *problem) {
    int found = 0;
    char *own = enter_zone(when->zone);
    for (int summer = 0; summer <= 1; summer++) {
        struct tm parts;
        gmtime_r(&(time_t){when->written}, &parts);
        parts.tm_isdst = summer;
        time_t date = mktime(&parts);
        if (date < 0 || date + parts.tm_gmtoff != when->written || (found && date == when->seconds))
            continue;
        found++;
        when->seconds = (uint32_t)date;
        long minutes = labs(parts.tm_gmtoff) / 60;
        snprintf(when->zone_text, sizeof when->zone_text, "%.8s, UTC%c%02d:%02d", parts.tm_zone,
                 parts.tm_gmtoff < 0 ? '-' : '+', (int)(minutes / 60 % 24), (int)(minutes % 60));
    }
    leave_zone(own);
    return found == 1 ||
           problem_set(problem,
                       "%s %s in that zone, as the clocks change: add an offset like +01:00",
                       date_minute(when->written).text, found ? "comes twice" : "does not exist");
}

static bool refuse(const char *text, const char *stops, Problem *problem) {
    size_t digits = strspn(text, "0123456789");
    bool is_ambiguous = digits - 1 < 2 && text[digits] && strchr("/.-", text[digits]) &&
                        isdigit((unsigned char)text[digits + 1]);
    return problem_set(problem,
                       "'%.*s' is not a time%s: write now, +2h, or a date with the year first or "
                       "the month in words, like 2026-12-31 18:00 +01:00",
                       (int)earliest(strcspn(text, stops), 60), text,
                       is_ambiguous ? ", as the order of its day and month is ambiguous" : "");
}

/* Copies the text up to the first of `stops`, and moves past what was copied. */
static const char *take_until(const char **cursor, const char *stops, char out[200]) {
    text_copy(out, earliest(strcspn(*cursor, stops) + 1, 200), *cursor);
    *cursor += strlen(out);
    return text_trim(out);
}

/* `before` is the time before this one in a list, or NULL. */
static bool parse(const char **cursor, const char *stops, Date now, const When *before, When *when,
                  Problem *problem) {
    char copy[200];
    const char *text = *cursor, *at = take_until(cursor, stops, copy);
    *when = (When){WHEN_RELATIVE};
    if ((skip(&at, "now") && *at == '\0') ||
        ((skip(&at, "+") || skip_word(&at, "in")) && span_parse(at, &when->seconds)))
        return strchr(stops, **cursor) || refuse(text, stops, problem);

    at = text;
    Date day = 0;
    uint32_t seconds = 0;
    bool tomorrow = skip_word(&at, "tomorrow"), is_near = tomorrow || skip_word(&at, "today");
    bool has_day = is_near || read_day(&at, &day);
    at = has_day ? at : text;
    bool has_time = read_time_of_day(&at, &seconds);
    const char *zone = take_until(&at, stops, copy);
    *cursor = at;
    if (!has_day && has_time && before && before->kind != WHEN_RELATIVE) {
        *when = *before;
        day = before->written - before->written % SECONDS_IN_A_DAY;
    } else if (!has_day || (!has_time && isdigit((unsigned char)zone[strspn(zone, ", atT")]))) {
        return refuse(text, stops, problem);
    }
    if (!strchr(stops, *at) || (*zone && !read_offset(zone, when) && !read_place(zone, when)))
        return problem_set(problem,
                           "the zone '%.40s' is unknown or ambiguous: give UTC, an offset "
                           "like +01:00, or a place like Europe/Paris",
                           zone);
    if (is_near)
        day = today_in(when->zone, now) + (tomorrow ? SECONDS_IN_A_DAY : 0);
    when->kind = !has_day ? WHEN_CLOCK : has_time ? WHEN_MOMENT : WHEN_DAY;
    when->written = day + seconds;
    return resolve(when, problem);
}

bool when_parse(const char *text, Date now, When *when, Problem *problem) {
    return parse(&text, "", now, NULL, when, problem);
}

bool when_parse_listed(const char **cursor, Date now, When *list, uint32_t index,
                       Problem *problem) {
    When *when = &list[index];
    bool good = parse(cursor, ",;", now, index ? when - 1 : NULL, when, problem);
    /* In "19:00, 19:10 UTC", the zone is meant for both. */
    for (; good && when->kind == WHEN_CLOCK && when_assumes_zone(when - 1); when--) {
        memcpy(when[-1].zone, when->zone, sizeof when->zone);
        good = resolve(when - 1, problem);
    }
    return good;
}

bool when_add_days(When *when, uint32_t days, Problem *problem) {
    when->seconds += days * SECONDS_IN_A_DAY;
    when->written += days * SECONDS_IN_A_DAY;
    return when->kind == WHEN_RELATIVE || resolve(when, problem);
}
