/* The wait in the rated queue, and the ratings of a rated race. */
#pragma once

#include "client/tui/widgets/bars.h"

#define RATED_WARNING "Leaving after go is last place."

/* These two are brought up to date from the server's latest word. We must be in the queue. */
uint32_t queue_waited_ms(const Client *client);
uint32_t queue_penalty_ms(const Client *client);

/* Writes a short reminder of the wait, if we are in the queue. */
void queue_draw_reminder(Pen *pen, const Client *client);

/* Returns when the clock of the wait next changes, or NEVER outside the queue. */
Millis queue_due(const Client *client);

/* Lists the racers with their ratings, in the middle of the area. */
void rated_draw_seats(Rect area, const Client *client);

/* Writes a gain or a loss on the right of the row. */
void pen_rating_change(Pen *pen, uint32_t before, uint32_t after);

/* Says what a rated race did to our rating, on rows cut off the top of `area`. */
void rated_draw_outcome(Rect *area, const Client *client);
