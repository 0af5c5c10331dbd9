/* A room between games: who is here, the settings, and chat. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen ROOM_SCREEN;
