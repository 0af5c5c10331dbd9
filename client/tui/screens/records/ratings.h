/* The ladder of ratings, and one player's rating over time. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen RATINGS_SCREEN, RATING_HISTORY_SCREEN;
