/* The terminal game: a stack of screens, and the loop that gives them keys and messages. */
#pragma once

#include "client/tui/startup.h"

/* Runs the loop until the player leaves, and restores the terminal. The terminal must have passed
 * terminal_check. */
bool tui_run(uv_loop_t *loop, const TuiOptions *options, Problem *problem);
