/* The terminal game: a stack of screens, and the loop that gives them keys and messages. */
#pragma once

#include "client/tui/startup.h"

/* Runs until the player leaves. The terminal must have passed terminal_check. */
bool tui_run(const TuiOptions *options, Problem *problem);
