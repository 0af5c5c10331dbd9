#include "client/tui/preferences.h"

#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"

enum { FORMAT_VERSION = 1, MAX_FILE_BYTES = 64 * 1024 };

typedef struct {
    Preferences *preferences;
    const char *rest;
    int line;
    bool past_title;
    int bad_line; /* 0 until a line fails */
    Problem problem;
} Parser;

bool controls_named(const char *name, Controls *controls, Problem *problem) {
    int index = TEXT_CHOOSE("controls", name, CONTROLS_NAMES, problem);
    if (index >= 0)
        *controls = (Controls)index;
    return index >= 0;
}

bool ghost_named(const char *name, GhostKind *ghost, Problem *problem) {
    int index = TEXT_CHOOSE("ghost", name, GHOST_NAMES, problem);
    if (index >= 0)
        *ghost = (GhostKind)index;
    return index >= 0;
}

static bool read_ghost(Preferences *preferences, const char *value, Problem *problem) {
    return ghost_named(value, &preferences->ghost, problem);
}

static bool read_version(Preferences *preferences, const char *value, Problem *problem) {
    (void)preferences;
    uint32_t version;
    if (text_to_number(value, &version) && version == FORMAT_VERSION)
        return true;
    return problem_set(problem, "this mazerace reads settings of version %d, not '%s'",
                       FORMAT_VERSION, value);
}

static bool read_name(Preferences *preferences, const char *value, Problem *problem) {
    return *value == '\0' || name_clean(value, preferences->name, problem);
}

static bool read_controls(Preferences *preferences, const char *value, Problem *problem) {
    return controls_named(value, &preferences->controls, problem);
}

static const struct {
    const char *name;
    bool (*read)(Preferences *preferences, const char *value, Problem *problem);
} PLAYER_SETTINGS[] = {{"name", read_name},
                       {"controls", read_controls},
                       {"ghost", read_ghost},
                       {"version", read_version}};

static bool read_setting(Parser *parser, const char *section, const char *key, const char *value) {
    enum { PLAYER, KEYS };
    static const char *const SECTIONS[] = {[PLAYER] = "player", [KEYS] = "keys"};
    Problem *problem = &parser->problem;
    int kind = *section ? TEXT_CHOOSE("section", section, SECTIONS, problem) : PLAYER;
    if (kind == KEYS)
        return keymap_bind(&parser->preferences->keymap, key, value, problem);
    int index = kind < 0 ? -1 : TEXT_CHOOSE("setting", key, PLAYER_SETTINGS, problem);
    return index >= 0 && PLAYER_SETTINGS[index].read(parser->preferences, value, problem);
}

/* Copies without the spaces, or the pair of quotes, that people put around a word. */
static void unwrap(char *out, size_t size, const char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t", text[length - 1]))
        length--;
    if (length > 2 && strchr("\"'", text[0]) && text[length - 1] == text[0]) {
        text++;
        length -= 2;
    }
    text_copy(out, length < size ? length + 1 : size, text);
}

static int on_setting(void *user, const char *section, const char *key, const char *value) {
    Parser *parser = user;
    char bare_section[64], bare_value[NAME_SIZE];
    unwrap(bare_section, sizeof bare_section, section);
    unwrap(bare_value, sizeof bare_value, value ? value : "");
    if (!parser->bad_line && !read_setting(parser, bare_section, key, bare_value))
        parser->bad_line = parser->line;
    return !parser->bad_line;
}

/* inih knows only " ;". A '#' needs a space on both sides, as it can be a key or part of a name. */
static void cut_comment(char *line) {
    char *value = line + strcspn(line, "=:]");
    if (*value != '\0' && *value++ != ']')
        value += strspn(value, " \t");
    char *closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    for (char *at = closing ? closing : value; *at; at++)
        if (strchr(" \t", at[0]) && at[1] == '#' && strchr(" \t", at[2]))
            at[1] = '\0';
}

/* Text pasted from a web page has them, and they look like any space. */
static void replace_no_break_spaces(char *text) {
    char *out = text;
    for (const char *at = text; *at; at++) {
        bool no_break = strncmp(at, "\xC2\xA0", 2) == 0;
        at += no_break;
        *out++ = (char)(no_break ? ' ' : *at);
    }
    *out = '\0';
}

/* Such a line is a setting that has lost its '=', and no title. */
static bool starts_with_setting(const char *line) {
    char word[16];
    Problem unknown;
    text_copy(word, min_u32((uint32_t)strcspn(line, " \t\n") + 1, sizeof word), line);
    return TEXT_CHOOSE("setting", word, PLAYER_SETTINGS, &unknown) >= 0;
}

/* Gives inih each line unindented, or it would take it for more of the line before. Comments, and
 * a title above the first setting, become empty lines. */
static char *next_line(char *line, int size, void *stream) {
    Parser *parser = stream;
    if (*parser->rest == '\0' || parser->bad_line)
        return NULL;
    const char *start = parser->rest + strspn(parser->rest, " \t");
    size_t length = strcspn(start, "\n");
    parser->rest = start + length + (start[length] == '\n');
    parser->line++;

    bool is_comment = *start == '#' || *start == ';';
    bool has_value = memchr(start, '=', length) || memchr(start, ':', length);
    parser->past_title |= !is_comment && (*start == '[' || has_value || starts_with_setting(start));
    if (is_comment || !parser->past_title)
        length = 0;
    if (length + 2 > (size_t)size) {
        parser->bad_line = parser->line;
        problem_set(&parser->problem, "a line can have at most %d bytes", size - 2);
        return NULL;
    }
    snprintf(line, (size_t)size, "%.*s\n", (int)length, start);
    cut_comment(line);
    return line;
}

bool preferences_load(Preferences *preferences, const char *path, Problem *problem) {
    *preferences = (Preferences){.controls = CONTROLS_RUN, .keymap = keymap_default()};
    const char *login = getenv("USER");
    Problem unfit;
    if (!login || !name_clean(login, preferences->name, &unfit))
        preferences->name[0] = '\0';
    if (access(path, F_OK) != 0)
        return true;
    Buffer text = {0};
    if (!files_read_text(path, MAX_FILE_BYTES, &text, problem))
        return false;

    char *lines = mem_string(buffer_text(&text));
    buffer_free(&text);
    replace_no_break_spaces(lines);
    Parser parser = {.preferences = preferences, .rest = lines};
    int unreadable_line = ini_parse_stream(next_line, &parser, on_setting, &parser);
    free(lines);
    if (unreadable_line != 0 && unreadable_line != parser.bad_line)
        return problem_set(problem, "%s, line %d: expected [section] or name = value", path,
                           unreadable_line);
    if (parser.bad_line)
        return problem_set(problem, "%s, line %d: %s", path, parser.bad_line, parser.problem.text);
    return true;
}
