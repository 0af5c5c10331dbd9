/* The parts of `mazerace event`, and what they share. */
#pragma once

#include "client/commands/request_flags.h"
#include "client/commands/table.h"
#include "event_file/file.h"

extern const Command EVENT_CHECK, EVENT_CREATE, EVENT_LIST, EVENT_SHOW, EVENT_RUNS, EVENT_CLOSE,
    EVENT_EXTEND, EVENT_GRANT, EVENT_DISQUALIFY, EVENT_REINSTATE, EVENT_BUNDLE, EVENT_VERIFY,
    EVENT_SIGN_UP, EVENT_ADD, EVENT_WITHDRAW, EVENT_EDIT, EVENT_DELETE, EVENT_AWARD, EVENT_REPLAY,
    EVENT_PAUSE, EVENT_RESUME, EVENT_HOLD, EVENT_DRAW, EVENT_SEASON;

/* What a plan says, in lines for a person. */
void event_print_plan(const EventPlan *plan, Optional closes);

/* Reads the server, who is asking, the event's ID in the second operand, and any --reason. */
bool event_read_request(const Arguments *arguments, MessageType type, char sender[NAME_SIZE],
                        Request *request, Problem *problem);

/* Reads an event file, and prints its remarks. Pair with event_file_free, also after a failure. */
bool event_load_file(EventFile *file, const char *path, Date now, Problem *problem);

/* Sends a request that a report answers. Prints `done`, unless it is NULL, and then the report. */
CommandStatus event_send(Request request, const char *done, Problem *problem);

extern const OptionGroup EVENT_REASON_FLAGS;
