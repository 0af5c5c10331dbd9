/* What play, join and watch share: finding out who is playing, and starting the terminal game. */
#pragma once

#include "client/commands/command.h"
#include "client/tui/app.h"

/* Changes only those that an option is given for. */
bool interactive_read_preferences(const Arguments *arguments, Preferences *preferences,
                                  Problem *problem);

/* Fills in the player's part of the options, and runs the game. With `on_own_server` it also starts
 * a local server and fills in its address. */
CommandStatus interactive_run(const Arguments *arguments, TuiOptions options, bool on_own_server,
                              Problem *problem);
