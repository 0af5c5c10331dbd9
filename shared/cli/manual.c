#include "cli/manual.h"

#include <string.h>

/* The leading \& keeps groff from taking a line that starts with a dot for a command. */
static void write_span(const char *text, size_t length, FILE *out) {
    static const char *const ESCAPES[128] = {
        ['\n'] = "\n\\&", ['\\'] = "\\e", ['-'] = "\\-", ['\''] = "\\(aq", ['~'] = "\\(ti"};
    fputs("\\&", out);
    for (const unsigned char *at = (const unsigned char *)text; length-- > 0; at++) {
        if (*at < COUNT_OF(ESCAPES) && ESCAPES[*at])
            fputs(ESCAPES[*at], out);
        else
            fputc(*at, out);
    }
    fputc('\n', out);
}

static void write_line(const char *text, FILE *out) {
    write_span(text, strlen(text), out);
}

/* Prose is filled to the reader's width. Indented lines are tables or commands, and stay whole. */
static void write_help(const char *text, FILE *out) {
    while (*text) {
        size_t length = strcspn(text, "\n"), indent = strncmp(text, "  ", 2) == 0 ? 2 : 0;
        fputs(indent || !length ? ".nf\n" : "", out);
        write_span(text + indent, length - indent, out);
        fputs(indent || !length ? ".fi\n" : "", out);
        text += length + (text[length] == '\n');
    }
}

static void write_group(const OptionGroup *group, FILE *out) {
    fprintf(out, ".SS \"%s\"\n", group->title);
    for (const Option *option = group->options; option->name; option++) {
        fputs(".TP\n.B\n", out);
        write_line(option_label(option).text, out);
        write_line(option->help, out);
    }
}

void manual_begin(const char *program, const char *version, const char *brief, FILE *out) {
    fprintf(out, ".TH %s 6 \"\" \"mazerace %s\" Games\n.SH NAME\n%s \\- %s\n", program, version,
            program, brief);
    /* A flag must not be hyphenated or stretched. */
    fputs(".nr HY 0\n.nh\n.ds AD l\n.ad l\n", out);
}

void manual_add_usage(const Usage *usage, const char *command, FILE *out) {
    fprintf(out, ".SH \"%s\"\n.B\n", command ? command : "SYNOPSIS");
    write_line(usage->synopsis, out);
    fputs(command ? ".PP\n" : ".SH DESCRIPTION\n", out);
    write_help(usage->summary, out);
    for (size_t i = 0; i < COUNT_OF(usage->groups) && usage->groups[i]; i++)
        write_group(usage->groups[i], out);
    fputs(".SS Example\n", out);
    write_help(usage->examples, out);
}

void manual_add_section(const char *title, const char *text, FILE *out) {
    fprintf(out, ".SH \"%s\"\n", title);
    write_line(text, out);
}

void manual_end(const char *see_also, FILE *out) {
    manual_add_section("EXIT STATUS",
                       "0 when done, 1 when it failed or was refused, and 2 for wrong usage.", out);
    manual_add_section("SEE ALSO", see_also, out);
}
