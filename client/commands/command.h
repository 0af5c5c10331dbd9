/* The subcommands of mazerace. Each has a file, and a row in command_tree.c. */
#pragma once

#include "cli/options.h"

typedef enum { COMMAND_DONE = 0, COMMAND_FAILED = 1, COMMAND_MISUSED = EXIT_USAGE } CommandStatus;

typedef struct Command {
    const char *name;
    const char *brief;
    Usage usage;
    /* Sets the problem for any status but done. */
    CommandStatus (*run)(const Arguments *arguments, Problem *problem);
    /* A command of two words has this list, which ends with NULL, and no `run`. */
    const struct Command *const *parts;
} Command;

static inline CommandStatus command_misused(Problem *problem, const char *sentence) {
    problem_set(problem, "%s", sentence);
    return COMMAND_MISUSED;
}

extern const Command PLAY_COMMAND, JOIN_COMMAND, WATCH_COMMAND, BOT_COMMAND, MAZE_COMMAND;
extern const Command BOARD_COMMAND, HISTORY_COMMAND, STATS_COMMAND, SPLITS_COMMAND, REPLAY_COMMAND,
    REPORT_COMMAND, IDENTITY_COMMAND;
extern const Command RATINGS_COMMAND, EVENT_COMMAND, ADMIN_COMMAND, BENCH_COMMAND, KIOSK_COMMAND;
