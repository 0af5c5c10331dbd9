/* A bot's news on standard output, for a person or as one JSON object a line. Each is flushed. */
#pragma once

#include "client/core/client.h"

void report_room(const RoomInfo *room, bool as_json);
void report_start(bool as_json);

/* The client must have results, and a racer in them. */
void report_results(const Client *client, bool as_json);
