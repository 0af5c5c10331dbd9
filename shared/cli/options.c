#include "cli/options.h"

#include <string.h>

#include "base/text.h"

enum { HELP_COLUMN = 25, HELP_WIDTH = 80 };

static bool is_called(const char *name, const char *word, size_t length) {
    return name && strlen(name) == length && strncmp(name, word, length) == 0;
}

static const Option *find_in(const OptionGroup *group, const char *word, size_t length) {
    for (const Option *option = group->options; option->name; option++)
        if (is_called(option->name, word, length) || is_called(option->alias, word, length))
            return option;
    return NULL;
}

static const Option *find_option(const Usage *usage, const char *word, size_t length) {
    const Option *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(usage->groups) && usage->groups[i]; i++)
        found = find_in(usage->groups[i], word, length);
    return found || !usage->unlisted ? found : find_in(usage->unlisted, word, length);
}

/* Reads the option at `*index`, and its value from the same word or the next. */
static bool read_option(Arguments *arguments, const Usage *usage, int count, char **words,
                        int *index, Problem *problem) {
    const char *word = words[*index];
    size_t length = strcspn(word, "=");
    const Option *option = find_option(usage, word, length);
    if (!option)
        return problem_set(problem, "unknown option '%.*s'", (int)length, word);

    const char *value = word[length] ? word + length + 1 : NULL;
    if (value && !option->value)
        return problem_set(problem, "%s takes no value", option->name);
    if (!value && option->value) {
        const char *next = *index + 1 < count ? words[++*index] : NULL;
        if (!next || find_option(usage, next, strlen(next)))
            return problem_set(problem, "%s needs a value: %s %s", option->name, option->name,
                               option->value);
        value = next;
    }
    if (arguments->count == ARGUMENTS_MAX)
        return problem_set(problem, "too many options: the limit is %d", ARGUMENTS_MAX);
    arguments->given[arguments->count].option = option;
    arguments->given[arguments->count++].value = value ? value : "";
    return true;
}

bool arguments_parse(Arguments *arguments, const Usage *usage, int count, char **words,
                     Problem *problem) {
    *arguments = (Arguments){0};
    size_t operands = 0, named = 0;
    bool only_operands = false; /* after "--", for a name that starts with a dash */
    for (int i = 0; i < count; i++) {
        if (!only_operands && (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0)) {
            arguments->wants_help = true;
            return true;
        }
        if (!only_operands && strcmp(words[i], "--") == 0) {
            only_operands = true;
        } else if (!only_operands && words[i][0] == '-' && words[i][1] != '\0') {
            if (!read_option(arguments, usage, count, words, &i, problem))
                return false;
        } else if (operands < ARGUMENTS_MAX && named < MAX_OPERANDS && usage->operands[named]) {
            arguments->operands[operands++] = words[i];
            named += !strstr(usage->operands[named], "...");
        } else {
            return problem_set(problem, "unexpected '%s'", words[i]);
        }
    }
    const char *missing = named < MAX_OPERANDS ? usage->operands[named] : NULL;
    return !missing || missing[0] == '[' || problem_set(problem, "%s is missing", missing);
}

const char *arguments_text(const Arguments *arguments, const char *name) {
    for (size_t i = arguments->count; i-- > 0;)
        if (strcmp(arguments->given[i].option->name, name) == 0)
            return arguments->given[i].value;
    return NULL;
}

bool arguments_number(const Arguments *arguments, const char *name, uint32_t low, uint32_t high,
                      Optional *number, Problem *problem) {
    const char *text = arguments_text(arguments, name);
    if (!text)
        return true;
    uint32_t value;
    if (!text_to_number(text, &value) || value < low || value > high)
        return problem_set(problem, "%s takes a whole number from %u to %u, not '%s'", name, low,
                           high, text);
    *number = some(value);
    return true;
}

OptionLabel option_label(const Option *option) {
    OptionLabel label;
    snprintf(label.text, sizeof label.text, "%s%s%s%s%s", option->alias ? option->alias : "",
             option->alias ? ", " : "", option->name, option->value ? " " : "",
             option->value ? option->value : "");
    return label;
}

static void write_option(const Option *option, FILE *out) {
    if (fprintf(out, "  %-*s", HELP_COLUMN - 3, option_label(option).text) >= HELP_COLUMN)
        fprintf(out, "\n%*s", HELP_COLUMN - 1, "");

    int column = HELP_COLUMN - 1;
    for (const char *word = option->help; *word;) {
        int length = (int)strcspn(word, " ");
        if (column + 1 + length > HELP_WIDTH) {
            column = HELP_COLUMN - 1;
            fprintf(out, "\n%*s", column, "");
        }
        fprintf(out, " %.*s", length, word);
        column += 1 + length;
        word += length + (word[length] == ' ');
    }
    fputc('\n', out);
}

void usage_print(const Usage *usage, FILE *out) {
    fprintf(out, "Usage: %s\n\n%s\n", usage->synopsis, usage->summary);
    for (size_t i = 0; i < COUNT_OF(usage->groups) && usage->groups[i]; i++) {
        fprintf(out, "\n%s:\n", usage->groups[i]->title);
        for (const Option *option = usage->groups[i]->options; option->name; option++)
            write_option(option, out);
    }
    fprintf(out, "\nExample:\n%s\n", usage->examples);
}

void usage_print_completions(const Usage *usage, int count, char **words, FILE *out) {
    const Option *last =
        count > 0 ? find_option(usage, words[count - 1], strlen(words[count - 1])) : NULL;
    if (last && last->value)
        return;
    for (size_t i = 0; i < COUNT_OF(usage->groups) && usage->groups[i]; i++)
        for (const Option *option = usage->groups[i]->options; option->name; option++)
            fprintf(out, "%s\n", option->name);
    fputs("--help\n", out);
}
