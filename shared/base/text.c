#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/buffer.h"
#include "base/memory.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

uint32_t text_next(const char **cursor) {
    if (**cursor == '\0')
        return 0;
    int32_t character;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*cursor,
                                             (utf8proc_ssize_t)strnlen(*cursor, 4), &character);
    *cursor += size > 0 ? size : 1;
    return size > 0 ? (uint32_t)character : REPLACEMENT_CHARACTER;
}

size_t text_encode(uint32_t character, char bytes[4]) {
    return (size_t)utf8proc_encode_char((int32_t)character, (uint8_t *)bytes);
}

int text_width(const char *text) {
    int width = 0;
    while (*text)
        width += utf8proc_charwidth((int32_t)text_next(&text));
    return width;
}

void text_copy(char *destination, size_t size, const char *source) {
    size_t length = strnlen(source, size - 1);
    while (length > 0 && ((uint8_t)source[length] & 0xC0) == 0x80)
        length--;
    memmove(destination, source, length);
    destination[length] = '\0';
}

char *text_composed(const char *utf8) {
    return mem_checked(utf8proc_NFC((const uint8_t *)utf8));
}

char *text_trim(char *text) {
    static const char SPACES[] = " \t\r\n";
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACES, text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, SPACES);
}

bool text_to_flag(const char *text, bool *flag, Problem *problem) {
    static const char *const WORDS[] = {"no", "yes", "false", "true", "off",
                                        "on", "0",   "1",     "n",    "y"};
    int index = text_find(text, WORDS, COUNT_OF(WORDS), sizeof WORDS[0]);
    *flag = index % 2 == 1;
    return index >= 0 || problem_set(problem, "choose yes or no, not '%.40s'", text);
}

bool text_read_number(const char **cursor, uint32_t *number) {
    const char *at = *cursor;
    uint64_t value = 0;
    for (; isdigit((unsigned char)*at); at++) {
        value = value * 10 + (uint64_t)(*at - '0');
        if (value > UINT32_MAX)
            return false;
    }
    if (at == *cursor)
        return false;
    *cursor = at;
    *number = (uint32_t)value;
    return true;
}

bool text_to_number(const char *text, uint32_t *number) {
    return text_read_number(&text, number) && *text == '\0';
}

static bool read_spaced_number(const char **cursor, uint32_t *number) {
    *cursor += strspn(*cursor, " ");
    bool found = text_read_number(cursor, number);
    *cursor += strspn(*cursor, " ");
    return found;
}

bool text_to_size(const char *text, uint64_t *bytes) {
    static const char UNITS[] = "KMGT";
    uint32_t number;
    if (!read_spaced_number(&text, &number))
        return false;
    const char *unit = strchr(UNITS, *text ? toupper((unsigned char)*text++) : 'M');
    if (!unit || (*text && strcasecmp(text, "B") != 0 && strcasecmp(text, "iB") != 0))
        return false;
    unsigned shift = 10 * (unsigned)(unit - UNITS + 1);
    *bytes = (uint64_t)number << shift;
    return number <= (uint64_t)INT64_MAX >> shift;
}

bool text_to_pair(const char *text, const char *const *separators, uint32_t *first,
                  uint32_t *second) {
    if (!read_spaced_number(&text, first))
        return false;
    while (*separators && strncmp(text, *separators, strlen(*separators)) != 0)
        separators++;
    if (!*separators)
        return false;
    text += strlen(*separators);
    return read_spaced_number(&text, second) && *text == '\0';
}

static int fold(char letter) {
    return letter == '_' || letter == ' ' ? '-' : tolower((unsigned char)letter);
}

static bool same_word(const char *a, const char *b) {
    for (; *a && fold(*a) == fold(*b); a++)
        b++;
    return *a == '\0' && *b == '\0';
}

static const char *row_name(const void *rows, size_t index, size_t row_size) {
    return *(const char *const *)((const char *)rows + index * row_size);
}

int text_find(const char *word, const void *rows, size_t count, size_t row_size) {
    for (size_t i = 0; i < count; i++)
        if (same_word(word, row_name(rows, i, row_size)))
            return (int)i;
    return -1;
}

int text_choose(const char *what, const char *word, const void *rows, size_t count, size_t row_size,
                Problem *problem) {
    int index = text_find(word, rows, count, row_size);
    if (index >= 0)
        return index;

    Buffer names = {0};
    for (size_t i = 0; i < count; i++)
        buffer_add_listed(&names, row_name(rows, i, row_size), i, count, "or");
    problem_set(problem, "unknown %s '%.40s': choose %s", what, word, buffer_text(&names));
    buffer_free(&names);
    return -1;
}
