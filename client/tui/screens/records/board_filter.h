/* Which leaderboards are shown: those of one mode, for people or for bots. */
#pragma once

#include "client/tui/widgets/listing.h"

typedef struct {
    ModeId mode;
    bool bots;
} BoardFilter;

/* The list of leaderboards and the open one share this, so going back keeps the choice. */
BoardFilter *board_filter(void);

void board_filter_draw(Pen pen);

/* Returns whether the action changed the filter. */
bool board_filter_act(Action action);
