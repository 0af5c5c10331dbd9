/* What play, join and watch share: finding out who is playing, and starting the terminal game. */
#pragma once

#include "client/commands/command.h"
#include "client/tui/tui.h"

/* Leaves `controls` as it is without --controls. */
bool interactive_read_controls(const Arguments *arguments, Controls *controls, Problem *problem);

/* Fills in the player's part of the options, and runs the game. With `on_own_server` it also starts
 * a local server and fills in its address. */
CommandStatus interactive_run(const Arguments *arguments, TuiOptions options, bool on_own_server,
                              Problem *problem);
