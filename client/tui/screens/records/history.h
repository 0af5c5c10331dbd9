/* Your games with the latest first, or your best on each leaderboard. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen HISTORY_SCREEN;
