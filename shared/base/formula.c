#include "base/formula.h"

#include <string.h>

/* Some spreadsheets also take the full-width forms of these signs for a formula. */
static bool starts_formula(const char *text) {
    static const char *const SIGNS[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \"");
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (strncmp(text, SIGNS[i], strlen(SIGNS[i])) == 0)
            return true;
    return false;
}

/* Some locales split cells at a semicolon, in quotes or not. */
void formula_escape(const char *text, Buffer *out) {
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == ';') && starts_formula(at))
            buffer_add_text(out, "'");
        buffer_append(out, at, 1);
    }
}

void formula_unescape(char *text) {
    char *out = text;
    for (const char *at = text; *at; at++)
        if (*at != '\'' || (at > text && at[-1] != ';') || !starts_formula(at + 1))
            *out++ = *at;
    *out = '\0';
}
