/* The screens of co-op. Spectators get the navigator's. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen EXPLORER_SCREEN, NAVIGATOR_SCREEN, COOP_RESULTS_SCREEN;

DrawReplay coop_draw_replay;
