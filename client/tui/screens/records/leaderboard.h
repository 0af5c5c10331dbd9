/* One leaderboard, a page at a time, with your own row always visible. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen LEADERBOARD_SCREEN;
extern const Help RECORDS_HELP;

/* Which leaderboards are shown: those of one mode, for people or for bots. */
typedef struct {
    ModeId mode;
    bool bots;
} BoardFilter;

/* The list of leaderboards and the open one share this, so going back keeps the choice. */
BoardFilter *board_filter(void);

void board_filter_draw(Pen pen);

/* Returns whether the action changed the filter. */
bool board_filter_act(Action action);

void leaderboard_open(Ui *ui, const Leaderboard *board);

/* The same for a board as the server describes it. */
void leaderboard_open_described(Ui *ui, const BoardOptions *options);
