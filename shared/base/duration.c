#include "base/duration.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

static DurationText without_last(size_t characters, uint32_t ms) {
    DurationText result = duration_exact(ms);
    result.text[strlen(result.text) - characters] = '\0';
    return result;
}

DurationText duration_exact(uint32_t ms) {
    DurationText result;
    uint32_t hours = ms / 3600000, minutes = ms / 60000 % 60, seconds = ms / 1000 % 60;
    if (hours)
        snprintf(result.text, sizeof result.text, "%u:%02u:%02u.%03u", hours, minutes, seconds,
                 ms % 1000);
    else
        snprintf(result.text, sizeof result.text, "%u:%02u.%03u", minutes, seconds, ms % 1000);
    return result;
}

DurationText duration_tenths(uint32_t ms) {
    return without_last(2, ms);
}

DurationText duration_seconds(uint32_t ms) {
    return without_last(4, ms);
}

static const struct {
    const char *name;
    uint32_t seconds;
} UNITS[] = {{"days", 86400}, {"hours", 3600}, {"minutes", 60}, {"seconds", 1},
             {"hrs", 3600},   {"mins", 60},    {"secs", 1},     {"weeks", 7 * 86400}};

DurationText span_text(uint32_t seconds) {
    enum { SECONDS = 3 };
    size_t unit = 0;
    while (unit < SECONDS && seconds < UNITS[unit].seconds)
        unit++;
    uint32_t rest = unit < SECONDS ? seconds % UNITS[unit].seconds / UNITS[unit + 1].seconds : 0;
    DurationText result;
    int length = snprintf(result.text, sizeof result.text, "%u%c", seconds / UNITS[unit].seconds,
                          UNITS[unit].name[0]);
    if (rest > 0)
        snprintf(result.text + length, sizeof result.text - (size_t)length, " %u%c", rest,
                 UNITS[unit + 1].name[0]);
    return result;
}

/* Returns the unit in seconds, or 0 if there is none. Any prefix of its name will do. */
static uint32_t read_unit(const char **cursor) {
    *cursor += strspn(*cursor, " ");
    const char *word = *cursor;
    while (isalpha((unsigned char)**cursor))
        ++*cursor;
    for (size_t i = 0; *cursor > word && i < COUNT_OF(UNITS); i++)
        if (strncasecmp(word, UNITS[i].name, (size_t)(*cursor - word)) == 0)
            return UNITS[i].seconds;
    return 0;
}

bool span_parse(const char *text, uint32_t *seconds) {
    enum { LONGEST = 3650 * 86400 };
    uint64_t total = 0;
    text += strspn(text, " +");
    do {
        uint32_t whole;
        if (!text_read_number(&text, &whole))
            return false;
        uint64_t hundredths = (uint64_t)whole * 100;
        if (*text == '.' || *text == ',')
            for (uint64_t worth = 10; isdigit((unsigned char)*++text) && worth > 0; worth /= 10)
                hundredths += (uint64_t)(*text - '0') * worth;
        uint32_t unit = read_unit(&text);
        total += hundredths * unit / 100;
        if (unit == 0 || total > LONGEST)
            return false;
        text += strspn(text, " ");
    } while (*text);
    *seconds = (uint32_t)total;
    return true;
}
