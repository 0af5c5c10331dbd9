/* The subcommands of mazerace. Each has a file, and a row in main.c. */
#pragma once

#include "cli/options.h"

typedef enum { COMMAND_DONE = 0, COMMAND_FAILED = 1, COMMAND_MISUSED = EXIT_USAGE } CommandStatus;

typedef struct Command {
    const char *name;
    const char *brief;
    Usage usage;
    /* Sets the problem for any status but done. */
    CommandStatus (*run)(const Arguments *arguments, Problem *problem);
    /* In the place of `run`, for a command of two words. Ends with NULL. */
    const struct Command *const *parts;
} Command;

extern const Command PLAY_COMMAND, JOIN_COMMAND, WATCH_COMMAND, BOT_COMMAND, MAZE_COMMAND;
extern const Command BOARD_COMMAND, HISTORY_COMMAND, SPLITS_COMMAND, REPLAY_COMMAND,
    REPLAY_WATCH_COMMAND, IDENTITY_COMMAND;
extern const Command EVENT_COMMAND, ADMIN_COMMAND, BENCH_COMMAND;
