/* One event's page: what the event is, how you stand, and the ways to take part. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen EVENT_SCREEN;
extern const Help EVENT_HELP;

/* `id` may be only the start of an ID. */
void event_page_open(Ui *ui, const char *id);
