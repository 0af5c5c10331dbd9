/* The list of leaderboards: the standard ones, and then any other that has runs. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen LEADERBOARD_LIST_SCREEN;
