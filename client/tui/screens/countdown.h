/* The seconds before go. The maze has not come yet, so this says who you are and how to play. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen COUNTDOWN_SCREEN;
