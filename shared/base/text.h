/* UTF-8 text from users: measuring, copying and reading numbers. */
#pragma once

#include "base/plain_text.h"
#include "base/problem.h"

/* Reads one character and moves past it. Returns 0 at the end and U+FFFD for a bad byte. */
uint32_t text_next(const char **cursor);

/* Writes one character, with no terminator, and returns its length. */
size_t text_encode(uint32_t character, char bytes[4]);

/* Returns how many columns the text takes on a terminal. */
int text_width(const char *text);

/* Copies what fits, without splitting a character, and always terminates. */
void text_copy(char *destination, size_t size, const char *source);

/* Joins each letter with its accents, which macOS stores apart. The caller frees the result. */
char *text_composed(const char *utf8);

/* Cuts white space off the end, and returns where the rest starts. */
char *text_trim(char *text);

static inline const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

/* Reads yes, no, true, false, on, off, 1 and 0. */
bool text_to_flag(const char *text, bool *flag, Problem *problem);

/* Reads decimal digits and moves past them. Fails on no digits or on overflow. */
bool text_read_number(const char **cursor, uint32_t *number);

/* Reads a text that is one whole number and nothing else. */
bool text_to_number(const char *text, uint32_t *number);

/* Reads "64K", "500 MB", "2GiB" and the like, in powers of 1024. A bare number means MiB. */
bool text_to_size(const char *text, uint64_t *bytes);

/* Reads two numbers with one of `separators`, a list that ends in NULL, between them. Spaces may
 * stand anywhere. */
bool text_to_pair(const char *text, const char *const *separators, uint32_t *first,
                  uint32_t *second);

/* Finds `word` in a table whose rows start with their name (or are only that), ignoring case and
 * taking '_' or ' ' for '-'. Returns the row's index, or -1. */
int text_find(const char *word, const void *rows, size_t count, size_t row_size);

/* Like text_find, but an unknown word sets a problem that lists the names. */
int text_choose(const char *what, const char *word, const void *rows, size_t count, size_t row_size,
                Problem *problem);
#define TEXT_CHOOSE(what, word, table, problem) \
    text_choose(what, word, table, COUNT_OF(table), sizeof((table)[0]), problem)
