/* The list of all events on the server, with those that are not over first. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen EVENT_LIST_SCREEN;

/* Draws the name, the time left and your part in the event, as far as they fit. */
void event_list_draw_row(const Ui *ui, Pen pen, const EventSummary *event, bool selected);
