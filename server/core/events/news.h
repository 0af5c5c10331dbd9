/* Tells the public when an event opens, and how it came out. */
#pragma once

#include "server/core/events/live.h"

/* Call whenever the event may have opened, or its close may have been saved. */
void news_follow_event(LiveEvent *live);
