/* The server's lobby: a menu, the open events, and the listed rooms. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen LOBBY_SCREEN;

/* Asks to join a room. If the room needs a password, the player is asked for it. */
void lobby_join(Ui *ui, Join join);
