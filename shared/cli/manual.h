/* Manual pages, written from the tables that also print the help, so the two cannot disagree. */
#pragma once

#include "cli/options.h"

void manual_begin(const char *program, const char *version, const char *brief, FILE *out);

/* `command` names one of several commands, or is NULL for a program that has none. */
void manual_add_usage(const Usage *usage, const char *command, FILE *out);

void manual_add_section(const char *title, const char *text, FILE *out);
void manual_end(const char *see_also, FILE *out);
