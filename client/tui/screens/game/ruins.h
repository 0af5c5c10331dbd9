/* The screens of the ruins. Spectators, the results and replays use those of co-op. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen RUINS_EXPLORER_SCREEN, RUINS_NAVIGATOR_SCREEN;
