/* A match on the screen: which race it is, the score, and the podium. */
#pragma once

#include "client/core/client.h"
#include "client/tui/terminal/draw.h"

/* Returns "Race 2, first to 3". The room must have a match. */
Text match_title(const RoomInfo *room);

/* Returns "1 win" or "2 wins". */
Text match_wins(uint32_t wins);

/* Returns "Next race in 5 s", or an empty text if no race starts by itself. */
Text match_next_race(const Client *client);

/* Returns the milliseconds until that text changes, or 0 if it does not. */
uint32_t match_changes_in(const Client *client);

/* Lists the racers in the room with their wins, in the middle of `area`. */
void match_draw_seats(Rect area, const Client *client);

/* For the results: the score and what comes next, on rows cut off the top of `area`. It draws
 * nothing outside a match. */
void match_draw_score(Rect *area, const Client *client);

/* Draws who won and everyone's place, on rows cut off the top of `area`. The results must be those
 * of a match. */
void match_draw_podium(Rect *area, const Client *client);
