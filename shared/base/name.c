#include "base/name.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/text.h"

/* Returns how many bytes the first `limit` characters take. */
static size_t prefix_length(const char *text, int limit) {
    const char *at = text;
    int32_t previous = 0, state = 0;
    while (*at) {
        const char *next = at;
        int32_t character = (int32_t)text_next(&next);
        bool starts = !previous || utf8proc_grapheme_break_stateful(previous, character, &state);
        if (starts && limit-- == 0)
            break;
        previous = character;
        at = next;
    }
    return (size_t)(at - text);
}

/* Trims both ends, and makes each run of any kind of space one ordinary space. */
static void squeeze_spaces(char *text) {
    char *out = text;
    bool space_owed = false;
    for (const char *at = text; *at;) {
        const char *start = at;
        if (utf8proc_category((int32_t)text_next(&at)) == UTF8PROC_CATEGORY_ZS) {
            space_owed = out != text;
            continue;
        }
        if (space_owed)
            *out++ = ' ';
        space_owed = false;
        memmove(out, start, (size_t)(at - start));
        out += at - start;
    }
    *out = '\0';
}

char *name_key(const char *name) {
    char *key = mem_checked(utf8proc_NFKC_Casefold((const uint8_t *)name));
    squeeze_spaces(key);
    return key;
}

static bool is_visible(const char *name) {
    char *key = name_key(name);
    bool visible = text_width(key) > 0;
    free(key);
    return visible;
}

bool name_clean(const char *typed, char name[NAME_SIZE], Problem *problem) {
    if (!text_is_plain(typed, strlen(typed)))
        return problem_set(problem, "a name must be UTF-8 text without control characters");

    char *composed = text_composed(typed);
    squeeze_spaces(composed);
    size_t length = strlen(composed);
    bool fits = length <= NAME_MAX_BYTES && prefix_length(composed, NAME_MAX_CHARACTERS) == length;
    text_copy(name, NAME_SIZE, composed);
    free(composed);

    if (!fits)
        return problem_set(problem, "a name can have at most %d characters", NAME_MAX_CHARACTERS);
    if (!is_visible(name))
        return problem_set(problem, "a name needs at least one visible character");
    return true;
}

/* These are the blanks that Unicode calls neither spaces nor ignorable. */
static const struct {
    uint32_t first, last;
    bool takes_room;
} BLANKS[] = {
    {0x2800, 0x2800, true},   /* Braille pattern blank */
    {0x2D7F, 0x2D7F},         /* Tifinagh consonant joiner */
    {0x303F, 0x303F, true},   /* ideographic half fill space */
    {0xFFF9, 0xFFFB},         /* interlinear annotation */
    {0xFFFC, 0xFFFC, true},   /* object replacement */
    {0x1107F, 0x1107F},       /* Brahmi number joiner */
    {0x13430, 0x13440},       /* hieroglyph format controls */
    {0x13441, 0x13442, true}, /* hieroglyph blanks */
    {0x16FE4, 0x16FE4},       /* Khitan filler */
    {0x1D159, 0x1D159, true}, /* musical null notehead */
};

bool name_drop_blanks(char name[NAME_SIZE], Problem *problem) {
    char drawn[NAME_SIZE], *out = drawn;
    for (const char *at = name; *at;) {
        uint32_t character = text_next(&at);
        for (size_t i = 0; i < COUNT_OF(BLANKS); i++)
            if (character >= BLANKS[i].first && character <= BLANKS[i].last)
                character = BLANKS[i].takes_room ? ' ' : 0;
        out += character ? text_encode(character, out) : 0;
    }
    *out = '\0';
    return name_clean(drawn, name, problem);
}

void name_with_number(const char *stem, uint32_t number, char numbered[NAME_SIZE]) {
    char suffix[12];
    int suffix_length = snprintf(suffix, sizeof suffix, " %u", number);
    size_t kept = prefix_length(stem, NAME_MAX_CHARACTERS - suffix_length);
    text_copy(numbered, min_u32((uint32_t)kept + 1, NAME_SIZE - sizeof suffix), stem);
    memcpy(numbered + strlen(numbered), suffix, (size_t)suffix_length + 1);
    squeeze_spaces(numbered);
}
