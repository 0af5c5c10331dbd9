/* Your statistics for one preset, with a chart of your latest times. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen STATS_SCREEN;
