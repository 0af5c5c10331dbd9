/* An event's room: the screens before and after its game, and what it adds to the game's own. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen EVENT_WAIT_SCREEN, EVENT_RESULTS_SCREEN;
extern const Help EVENT_GAME_HELP;

Text event_room_delay_note(const RoomEvent *event);

/* These cut their rows off the top of the side panel, and do nothing outside an event's room. The
 * outcome is for the results: it says how you stand and what comes next. */
void event_room_draw_title(const Ui *ui, Rect *panel);
void event_room_draw_outcome(const Ui *ui, Rect *panel);
