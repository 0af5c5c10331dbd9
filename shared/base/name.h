/* Players' names: what is allowed, and when two names are the same. */
#pragma once

#include "base/problem.h"

enum {
    NAME_MAX_CHARACTERS = 20, /* as a reader counts them: a letter and its accents are one */
    NAME_MAX_BYTES = 240,
    NAME_SIZE = NAME_MAX_BYTES + 1,
};

/* Composes accents, trims spaces and checks the limits. */
bool name_clean(const char *typed, char name[NAME_SIZE], Problem *problem);

/* Returns the text that names are compared by, which ignores case, Unicode form and invisible
 * characters. The caller frees it. */
char *name_key(const char *name);

/* Some characters draw nothing and yet count in a key, such as the blank Braille cell. Names that
 * were claimed with them still work, but a new name must go through this. It takes a clean name,
 * and fails if nothing is left of it. */
bool name_drop_blanks(char name[NAME_SIZE], Problem *problem);

/* Makes "Ann 2" from "Ann", and shortens the stem if the number needs the room. */
void name_with_number(const char *stem, uint32_t number, char numbered[NAME_SIZE]);
