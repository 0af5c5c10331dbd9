#include "maze/id.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum { ID_VERSION = 1, CODE_LENGTH = 2, CHECK_LENGTH = 2 };

static const char *const ENDS_LETTERS[ENDS_COUNT] = {"", "r", "f"};

MazeId maze_id_of(const MazeSpec *spec) {
    char loops[12] = "";
    if (spec->loops)
        snprintf(loops, sizeof loops, "p%u", spec->loops);

    MazeId id;
    size_t length = (size_t)snprintf(id.text, sizeof id.text, "m%d-%s-%ux%u%s%s-%s", ID_VERSION,
                                     spec->generator->code, spec->width, spec->height, loops,
                                     ENDS_LETTERS[spec->ends], spec->seed);
    Token check = token_from_text(id.text);
    snprintf(id.text + length, sizeof id.text - length, "-%.*s", CHECK_LENGTH, check.text);
    return id;
}

static bool skip(const char **cursor, char letter) {
    if (tolower((unsigned char)**cursor) != letter)
        return false;
    ++*cursor;
    return true;
}

static bool read_shape(const char **cursor, MazeSpec *spec) {
    if (!text_read_number(cursor, &spec->width) || !skip(cursor, 'x') ||
        !text_read_number(cursor, &spec->height))
        return false;
    if (skip(cursor, 'p') && !text_read_number(cursor, &spec->loops))
        return false;
    for (Ends ends = ENDS_RANDOM; ends < ENDS_COUNT && spec->ends == ENDS_CORNERS; ends++)
        if (skip(cursor, ENDS_LETTERS[ends][0]))
            spec->ends = ends;
    return spec->width <= MAZE_MAX_SIDE && spec->height <= MAZE_MAX_SIDE &&
           spec->width * spec->height >= 2 && spec->loops <= 100;
}

/* The seed may hold dashes, so the check is found from the end. */
static const char *read_seed(const char *cursor, MazeSpec *spec) {
    const char *dash = strrchr(cursor, '-');
    if (!dash || dash - cursor > SEED_MAX_LENGTH)
        return NULL;
    memcpy(spec->seed, cursor, (size_t)(dash - cursor));
    return seed_is_plain(spec->seed) ? dash + 1 : NULL;
}

static bool malformed(const char *text, Problem *problem) {
    return problem_set(problem,
                       "'%.70s' is not a maze ID: one reads m1-ALGORITHM-WxH-SEED-CHECK, like "
                       "m1-bt-14x11-hello-ee",
                       text);
}

bool maze_id_parse(const char *text, MazeSpec *spec, Problem *problem) {
    static const char SPACES[] = " \t\r\n";
    const char *first = text + strspn(text, SPACES);
    size_t length = strcspn(first, SPACES);
    if (length > MAZE_ID_MAX_LENGTH || first[length + strspn(first + length, SPACES)])
        return malformed(text, problem);
    MazeId typed = {0};
    memcpy(typed.text, first, length);

    const char *cursor = typed.text;
    uint32_t version;
    if (!skip(&cursor, 'm') || !text_read_number(&cursor, &version) || !skip(&cursor, '-'))
        return malformed(text, problem);
    if (version != ID_VERSION)
        return problem_set(problem,
                           "maze ID '%s' is of version %u, and this mazerace reads version %d: "
                           "check the ID, or upgrade",
                           typed.text, version, ID_VERSION);

    char code[CODE_LENGTH + 1];
    text_copy(code, sizeof code, cursor);
    cursor += strlen(code);
    MazeSpec read = {0};
    if (!skip(&cursor, '-') || !read_shape(&cursor, &read) || !skip(&cursor, '-'))
        return malformed(text, problem);
    const char *check = read_seed(cursor, &read);
    if (!check)
        return malformed(text, problem);
    read.generator = generator_coded(code, problem);
    if (!read.generator)
        return problem_set(problem, "maze ID '%s' has an %s", typed.text, problem->text);

    MazeId expected = maze_id_of(&read);
    if (strcasecmp(check, expected.text + strlen(expected.text) - CHECK_LENGTH) != 0)
        return problem_set(problem,
                           "maze ID '%s' is mistyped or cut short: its last two characters do not "
                           "match the rest. Copy it again, whole",
                           typed.text);
    *spec = read;
    return true;
}
