/* What play, join and watch share: finding out who is playing, and starting the terminal game. */
#pragma once

#include "client/commands/command.h"
#include "client/tui/app.h"

extern const OptionGroup CHASE_FLAGS;

static inline bool interactive_wants_chase(const Arguments *arguments) {
    return arguments_has(arguments, "--ghost-of") || arguments_has(arguments, "--racer");
}

/* Plays a time trial against the ghost that --ghost-of and --racer name. */
CommandStatus interactive_chase(const Arguments *arguments, TuiOptions options, Problem *problem);

/* Changes only the preferences that an option is given for. */
bool interactive_read_preferences(const Arguments *arguments, Preferences *preferences,
                                  Problem *problem);

/* Fills in the player's part of the options, and runs the game. */
CommandStatus interactive_run(const Arguments *arguments, TuiOptions options, Problem *problem);
