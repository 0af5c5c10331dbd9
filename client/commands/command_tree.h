/* The tree of commands: finding one, and describing them all for people, man and shells. */
#pragma once

#include "client/commands/command.h"

extern const Command MAZERACE;

/* For an unknown name, returns NULL with a problem that lists the valid ones. */
const Command *command_part_named(const Command *command, const char *name, Problem *problem);

/* Returns the usage, with the connection options added if the command takes a server. */
Usage command_usage(const Command *command);

void command_print_overview(const Command *command, const char *path, FILE *out);

/* Prints the manual page, in roff. */
void command_tree_print_manual(const char *version);

/* Prints what may follow these words, one to a line. */
void command_tree_print_completions(int count, char **words);
