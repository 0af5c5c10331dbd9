/* A player's history, with their runs in closed events. The store knows only their other games. */
#pragma once

#include "server/core/events/live.h"

EventsHandler handle_get_history;
