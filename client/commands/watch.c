/* mazerace watch: spectates one room. */
#include "client/commands/flags.h"
#include "client/commands/interactive.h"

static const OptionGroup OPTIONS = {
    "Options",
    (const Option[]){
        {"--room", "CODE", "the room to watch"},
        {"--event", "ID", "or a live round of this event, if it allows spectators"},
        {"--password", "TEXT", "the room's password"},
        {"--name", "NAME", "your name in the chat"},
        ZOOM_FLAG,
        {0},
    },
};

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    TuiOptions options = {.has_entry = true};
    Entry entry;
    options.event = arguments_text(arguments, "--event");
    if (options.event && arguments_has(arguments, "--room"))
        return command_misused(problem, "choose one of --room and --event");
    if (!flags_read_server(arguments, &options.address, problem) ||
        !(options.event ? flags_read_event : flags_read_join)(arguments, &entry, problem))
        return COMMAND_MISUSED;
    options.entry = entry.message;
    if (options.event)
        options.entry.type = MSG_EVENT_WATCH;
    else
        options.entry.join.spectate = true;
    return interactive_run(arguments, options, problem);
}

const Command WATCH_COMMAND = {
    .name = "watch",
    .brief = "spectate a room",
    .usage = {.synopsis = "mazerace watch SERVER (--room CODE | --event ID) [OPTIONS]",
              .summary = "Follows a room's races without taking part.",
              .operands = {"SERVER"},
              .groups = {&OPTIONS},
              .examples = "  mazerace watch localhost --room K7F3XD"},
    .run = run,
};
