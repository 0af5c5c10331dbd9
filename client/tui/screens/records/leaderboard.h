/* One leaderboard, a page at a time, with your own row always visible. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen LEADERBOARD_SCREEN;
extern const Help RECORDS_HELP;

void leaderboard_open(Ui *ui, const Leaderboard *board);

/* The same for a board as the server describes it. */
void leaderboard_open_described(Ui *ui, const BoardOptions *options);
