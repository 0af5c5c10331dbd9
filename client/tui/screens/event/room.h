/* What an event adds to the screens of a game. All of it does nothing in any other room. */
#pragma once

#include "client/tui/widgets/prompt.h"

/* "Heat 2 of 3", "Semi-final 1". */
Problem event_room_round(const App *app);

Problem event_room_delay_note(const RoomEvent *event);

/* The event and its round, for the panel beside the maze. Cuts its rows off the top. */
void event_room_draw_title(const App *app, Rect *panel);

/* On the results: the title, how you stand now, and what comes next. */
void event_room_draw_outcome(const App *app, Rect *panel);

/* What to ask one who wants to leave, or NULL if leaving costs nothing. */
const char *event_room_leaving_question(const App *app);
