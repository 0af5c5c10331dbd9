/* The parts of `mazerace event`, and what they share. */
#pragma once

#include "client/commands/request_flags.h"
#include "client/commands/table.h"

extern const Command EVENT_CHECK, EVENT_CREATE, EVENT_LIST, EVENT_SHOW, EVENT_RUNS, EVENT_CLOSE,
    EVENT_EXTEND, EVENT_GRANT, EVENT_DISQUALIFY, EVENT_REINSTATE, EVENT_BUNDLE, EVENT_VERIFY;

/* What a plan says, in lines for a person. */
void event_print_plan(const EventPlan *plan, Optional closes);

/* Reads the server, who is asking, and the event's ID in the second operand. */
bool event_read_request(const Arguments *arguments, MessageType type, char sender[NAME_SIZE],
                        Request *request, Problem *problem);
