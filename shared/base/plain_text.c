#include "base/plain_text.h"

#include <string.h>
#include <utf8proc.h>

static bool is_plain(int32_t character) {
    bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    bool breaks_or_overrides = character >= 0x2028 && character <= 0x202E;
    bool isolates = character >= 0x2066 && character <= 0x2069;
    return !control && !breaks_or_overrides && !isolates;
}

/* Returns the length of the character at `text`, or 0 if it is not plain. */
static size_t plain_length(const char *text, size_t length) {
    int32_t character;
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)length, &character);
    return size > 0 && is_plain(character) ? (size_t)size : 0;
}

bool text_is_plain(const char *text, size_t length) {
    for (size_t at = 0, size; at < length; at += size) {
        size = plain_length(text + at, length - at);
        if (size == 0)
            return false;
    }
    return true;
}

void text_make_plain(char *text) {
    for (size_t at = 0, length = strlen(text); at < length;) {
        size_t size = plain_length(text + at, length - at);
        if (size == 0)
            text[at++] = '?';
        at += size;
    }
}
