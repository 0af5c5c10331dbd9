/* The subcommands of mazerace. Each has a file, and a row in main.c. */
#pragma once

#include "base/options.h"

typedef enum { COMMAND_DONE = 0, COMMAND_FAILED = 1, COMMAND_MISUSED = EXIT_USAGE } CommandStatus;

typedef struct {
    const char *name;
    const char *brief;
    Usage usage;
    /* Sets the problem for any status but done. */
    CommandStatus (*run)(const Arguments *arguments, Problem *problem);
} Command;

extern const Command PLAY_COMMAND, JOIN_COMMAND, WATCH_COMMAND, BOT_COMMAND, MAZE_COMMAND;
