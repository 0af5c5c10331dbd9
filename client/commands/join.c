/* mazerace join: the lobby of a server, or one of its rooms. */
#include "client/commands/flags.h"
#include "client/commands/interactive.h"

static const OptionGroup WHERE = {
    "Where to",
    (const Option[]){
        {"--room", "CODE", "this room, instead of the lobby"},
        {"--quick", NULL, "a race with whoever comes next, or else with ghosts or bots"},
        {"--rated", NULL, "the queue for a rated race"},
        {"--create", NULL, "a new room, with the room and maze options"},
        {0},
    },
};

static bool read_entry(const Arguments *arguments, Entry *entry, Problem *problem) {
    bool room = arguments_has(arguments, "--room"), create = arguments_has(arguments, "--create");
    bool event = arguments_has(arguments, "--event");
    bool rated = arguments_has(arguments, "--rated");
    if (room + create + event + rated + arguments_has(arguments, "--quick") > 1)
        return problem_set(problem,
                           "choose one of --room, --quick and --create, or --event or --rated");
    if (rated)
        return flags_read_rated(arguments, entry, problem);
    if (event)
        return flags_read_event(arguments, entry, problem);
    if (room)
        return flags_read_join(arguments, entry, problem);
    if (create || (arguments_has(arguments, "--average") && !arguments_has(arguments, "--quick")))
        return flags_read_create(arguments, entry, problem);
    if (arguments_has(arguments, "--password"))
        return problem_set(problem, "--password needs --room or --create");
    entry->message = (Message){MSG_QUICK, .quick = {some(true)}};
    return flags_forbid_new_room(arguments, problem);
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    TuiOptions options = {0};
    Entry entry = {0};
    if (!flags_read_server(arguments, &options.address, problem))
        return COMMAND_MISUSED;
    if (interactive_wants_chase(arguments))
        return interactive_chase(arguments, options, problem);
    if (!read_entry(arguments, &entry, problem))
        return COMMAND_MISUSED;
    options.has_entry = entry.message.type != MSG_QUICK || arguments_has(arguments, "--quick");
    options.entry = entry.message;
    /* An attempt is spent only on purpose, so --event alone opens the event's page. */
    options.event = arguments_text(arguments, "--event");
    if (options.event)
        options.has_entry =
            options.entry.event_request.stage.set || options.entry.event_request.practice.value;
    return interactive_run(arguments, options, problem);
}

const Command JOIN_COMMAND = {
    .name = "join",
    .brief = "race others on a server",
    .usage = {.synopsis =
                  "mazerace join SERVER [--room CODE | --quick | --rated | --create | --event ID]\n"
                  "                     [OPTIONS]",
              .summary = "Opens a server's lobby, or goes straight to a room or an event.\n"
                         "SERVER is HOST, HOST:PORT or [IPV6]:PORT; the default port is 7337.",
              .operands = {"SERVER"},
              .groups = {&WHERE, &PLAYER_FLAGS, &EVENT_FLAGS, &CHASE_FLAGS, &ROOM_FLAGS,
                         &MAZE_FLAGS},
              .examples = "  mazerace join localhost --room K7F3XD --name Ann\n"
                          "  mazerace join localhost --average --preset easy"},
    .run = run,
};
