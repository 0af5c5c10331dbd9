/* Shows a one-time code, with which an ssh key or another machine gets to share the player's name.
 */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen LINK_CODE_SCREEN;
