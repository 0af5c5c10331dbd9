#include "files/ini.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

enum { LINE_BYTES = 512 };

typedef struct {
    const IniFormat *format;
    void *context;
    const char *rest;
    int line;
    bool past_title;
    int bad_line; /* 0 until a line fails */
    Problem problem;
} Parser;

/* Copies without the spaces, or the pair of quotes, that people put around a word. */
static const char *unwrap(char out[LINE_BYTES], const char *text) {
    static const char *const QUOTES[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    text_copy(out, LINE_BYTES, text ? text : "");
    char *bare = text_trim(out);
    for (size_t i = 0; i < COUNT_OF(QUOTES); i++) {
        size_t length = strlen(bare), mark = strlen(QUOTES[i][0]);
        if (length > 2 * mark && strncmp(bare, QUOTES[i][0], mark) == 0 &&
            strcmp(bare + length - mark, QUOTES[i][1]) == 0) {
            bare[length - mark] = '\0';
            return bare + mark;
        }
    }
    return bare;
}

static int on_setting(void *user, const char *section, const char *key, const char *value) {
    Parser *parser = user;
    char bare_section[LINE_BYTES], bare_value[LINE_BYTES];
    IniEntry entry = {unwrap(bare_section, section), key, unwrap(bare_value, value), parser->line};
    if (!parser->bad_line && !parser->format->take(parser->context, &entry, &parser->problem))
        parser->bad_line = parser->line;
    return !parser->bad_line;
}

/* inih cuts only comments that start with " ;". Here a '#' starts one too, if it has a space on
 * both sides: alone, it may be a key binding or part of a name. */
static void cut_comment(char *line) {
    char *value = line + strcspn(line, "=:]");
    if (*value != '\0' && *value++ != ']')
        value += strspn(value, " \t");
    char *closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    for (char *at = closing ? closing : value; *at; at++)
        if (strchr(" \t", at[0]) && at[1] == '#' && strchr(" \t", at[2]))
            at[1] = '\0';
}

static bool is_list(const IniFormat *format, const char *line) {
    for (size_t i = 0; i < COUNT_OF(format->list_keys) && format->list_keys[i]; i++)
        if (strncasecmp(line, format->list_keys[i], strlen(format->list_keys[i])) == 0)
            return true;
    return false;
}

/* In "points = 10 ; 8", inih would drop the 8 as a comment. A comment is suspect if it has a
 * number, and its other words are all in the value too. */
static bool hides_list_items(const char *line) {
    const char *mark = strstr(line, " ;");
    if (!mark)
        return false;
    char comment[LINE_BYTES], *rest = comment;
    text_copy(comment, sizeof comment, mark);
    bool has_number = false;
    for (const char *word; (word = strsep(&rest, " \t\n;,"));) {
        bool is_number = strspn(word, "+0123456789") > 0;
        if (!is_number && !memmem(line, (size_t)(mark - line), word, strlen(word)))
            return false;
        has_number |= is_number;
    }
    return has_number;
}

/* Text pasted from a web page often has no-break spaces, which look like ordinary ones. */
static void replace_no_break_spaces(char *text) {
    char *out = text;
    for (const char *at = text; *at; at++) {
        bool no_break = strncmp(at, "\xC2\xA0", 2) == 0;
        at += no_break;
        *out++ = (char)(no_break ? ' ' : *at);
    }
    *out = '\0';
}

/* A line that starts with a key is a setting, even one that has lost its '='. */
static bool is_title(const Parser *parser, const char *line, size_t length) {
    char word[32];
    text_copy(word, earliest(strcspn(line, " \t\n:") + 1, sizeof word), line);
    return *line != '[' && !memchr(line, '=', length) && !parser->format->is_key(word);
}

/* Gives inih each line unindented, as it would join an indented one to the line before. Comments,
 * and a title above the first setting, become empty lines. */
static char *next_line(char *line, int size, void *stream) {
    Parser *parser = stream;
    if (*parser->rest == '\0' || parser->bad_line)
        return NULL;
    const char *start = parser->rest + strspn(parser->rest, " \t");
    size_t length = strcspn(start, "\n");
    parser->rest = start + length + (start[length] == '\n');
    parser->line++;

    bool is_comment = *start == '#' || *start == ';';
    parser->past_title |= !is_comment && !is_title(parser, start, length);
    if (is_comment || !parser->past_title)
        length = 0;
    if (length + 2 > (size_t)size) {
        parser->bad_line = parser->line;
        problem_set(&parser->problem, "a line can have at most %d bytes", size - 2);
        return NULL;
    }
    snprintf(line, (size_t)size, "%.*s\n", (int)length, start);
    cut_comment(line);
    if (is_list(parser->format, line) && hides_list_items(line)) {
        parser->bad_line = parser->line;
        problem_set(&parser->problem, "what follows ' ;' could be a comment or more of the value. "
                                      "Put commas in a list, and ' # ' before a comment");
        return NULL;
    }
    return line;
}

bool ini_read(const char *text, const IniFormat *format, void *context, Problem *problem) {
    char *lines = mem_string(text);
    replace_no_break_spaces(lines);
    Parser parser = {format, context, lines};
    int unreadable_line = ini_parse_stream(next_line, &parser, on_setting, &parser);
    free(lines);
    if (unreadable_line != 0 && unreadable_line != parser.bad_line)
        return problem_set(problem, "line %d: expected [section] or name = value", unreadable_line);
    return !parser.bad_line ||
           problem_set(problem, "line %d: %s", parser.bad_line, parser.problem.text);
}
