/* The tree of commands: finding one, and describing them all for people, man and shells. */
#pragma once

#include "client/commands/command.h"

extern const Command MAZERACE;

/* NULL, with the valid choices, for an unknown name. */
const Command *command_part_named(const Command *command, const char *name, Problem *problem);

/* With the options that every command that reaches a server has. */
Usage command_usage(const Command *command);

void command_print_overview(const Command *command, const char *path, FILE *out);

/* The manual page, in roff. */
void command_tree_print_manual(const char *version);

/* What may follow these words, one a line. */
void command_tree_print_completions(int count, char **words);
