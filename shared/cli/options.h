/* Command lines, read from tables that also print the help.
 * Unlike getopt_long, it takes no abbreviations, so a new flag can never break a script. */
#pragma once

#include <stdio.h>

#include "base/problem.h"

typedef struct {
    const char *name;  /* with its dashes */
    const char *value; /* what the help calls its value; NULL for a switch */
    const char *help;
    const char *alias;
} Option;

typedef struct {
    const char *title;
    const Option *options; /* ends with an empty row */
} OptionGroup;

enum { MAX_OPERANDS = 5 };

typedef struct {
    const char *synopsis;
    const char *summary;
    const char *operands[MAX_OPERANDS]; /* their names; one in brackets may be left out, one with
                                           dots repeats */
    const OptionGroup *groups[7];
    const OptionGroup *unlisted; /* accepted, and left out of the help */
    const char *examples;
} Usage;

enum { ARGUMENTS_MAX = 64 };

/* Points into argv. */
typedef struct {
    const char *operands[ARGUMENTS_MAX + 1]; /* NULL after the last */
    bool wants_help;
    size_t count;
    struct {
        const Option *option;
        const char *value;
    } given[ARGUMENTS_MAX];
} Arguments;

/* `words` excludes the program's and the command's names. */
bool arguments_parse(Arguments *arguments, const Usage *usage, int count, char **words,
                     Problem *problem);

/* The last value given, "" for a switch, or NULL when the option is absent. */
const char *arguments_text(const Arguments *arguments, const char *name);

static inline bool arguments_has(const Arguments *arguments, const char *name) {
    return arguments_text(arguments, name) != NULL;
}

/* Leaves `number` as it is when the option is absent. */
bool arguments_number(const Arguments *arguments, const char *name, uint32_t low, uint32_t high,
                      Optional *number, Problem *problem);

typedef struct {
    char text[64];
} OptionLabel;

/* "-o, --output FILE" */
OptionLabel option_label(const Option *option);

void usage_print(const Usage *usage, FILE *out);

/* Prints the options that may follow these words, for a shell to complete. It prints none where a
 * value must come next. */
void usage_print_completions(const Usage *usage, int count, char **words, FILE *out);
