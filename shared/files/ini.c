#include "files/ini.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    const IniFormat *format;
    void *context;
    Problem *problem;
    char *line, *rest;
    int number;
    bool past_title, refused;
} Reader;

/* A '#' needs a space on both sides, as it may be a key binding or part of a name. */
static bool starts_comment(const char *at, const char *value) {
    return isblank((unsigned char)at[-1]) &&
           (*at == ';' || (*at == '#' && at > value && isblank((unsigned char)at[1])));
}

/* Ends the value at its closing quote or its comment, and gives the entry both parts. It looks at
 * the byte before `value` too. */
static void split_value(char *value, IniEntry *entry) {
    static const char *const QUOTES[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    value += strspn(value, " \t");
    for (size_t i = 0; i < COUNT_OF(QUOTES); i++) {
        size_t mark = strlen(QUOTES[i][0]);
        char *end = strncmp(value, QUOTES[i][0], mark) == 0 ? value : NULL;
        while (end && (end = strstr(end + mark, QUOTES[i][1]))) {
            entry->comment = end + mark + strspn(end + mark, " \t");
            if (*entry->comment == '\0' || starts_comment(entry->comment, value)) {
                *end = '\0';
                entry->value = value + mark;
                return;
            }
        }
    }
    char *end = value;
    while (*end && !starts_comment(end, value))
        end++;
    if (*end)
        end[-1] = '\0';
    entry->comment = end;
    entry->value = end == value ? "" : text_trim(value);
}

/* inih's own copy of the value stops at 200 bytes, and at a " ;" even inside quotes. Only Debian's
 * build can be told otherwise, so the value is taken from the whole line. */
static int on_setting(void *user, const char *section, const char *key, const char *cut_value) {
    (void)cut_value;
    Reader *reader = user;
    char heading[64];
    snprintf(heading, sizeof heading, "[%s", section);
    IniEntry entry = {.key = key, .line = reader->number};
    split_value(heading + 1, &entry);
    entry.section = entry.value;
    split_value(strpbrk(reader->line, "=:") + 1, &entry);
    reader->refused = !reader->format->take(reader->context, &entry, reader->problem);
    return !reader->refused;
}

/* A line that starts with a key is a setting, even one that has lost its '='. */
static bool is_title(const char *line, const IniFormat *format) {
    char word[32];
    text_copy(word, earliest(strcspn(line, " \t:") + 1, sizeof word), line);
    return strchr("#;", *line) || (*line != '[' && !strchr(line, '=') && !format->is_key(word));
}

/* inih would join an indented line to the one before, and has no idea of a title. */
static char *next_line(char *out, int size, void *user) {
    Reader *reader = user;
    if (reader->refused || !reader->rest)
        return NULL;
    reader->rest += strspn(reader->rest, " \t\r\v\f");
    reader->line = strsep(&reader->rest, "\n");
    reader->number++;
    reader->past_title |= !is_title(reader->line, reader->format);
    snprintf(out, (size_t)size, "%.*s\n", reader->past_title ? size - 2 : 0, reader->line);
    return out;
}

bool ini_read(const char *text, const IniFormat *format, void *context, Problem *problem) {
    char *lines = mem_string(text), *out = lines;
    for (; *text; text++) { /* Text pasted from a web page often has no-break spaces. */
        bool no_break = strncmp(text, "\xC2\xA0", 2) == 0;
        text += no_break;
        *out++ = (char)(no_break ? ' ' : *text);
    }
    *out = '\0';
    Reader reader = {format, context, problem, .rest = lines};
    int bad_line = ini_parse_stream(next_line, &reader, on_setting, &reader);
    free(lines);
    return bad_line == 0 || problem_set(problem, "line %d: %s", bad_line,
                                        reader.refused && bad_line == reader.number
                                            ? problem->text
                                            : "expected [section] or name = value");
}
