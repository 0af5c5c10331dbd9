/* What play, join and watch share: finding out who is playing, and starting the terminal game. */
#pragma once

#include "client/commands/command.h"
#include "client/tui/app.h"

/* Changes only the preferences that an option is given for. */
bool interactive_read_preferences(const Arguments *arguments, Preferences *preferences,
                                  Problem *problem);

/* Fills in the player's part of the options, and runs the game. */
CommandStatus interactive_run(const Arguments *arguments, TuiOptions options, Problem *problem);
