/* mazerace kiosk: the game as the ssh gateway runs it, for someone who is not this machine's user.
 */
#include <fcntl.h>
#include <signal.h>

#include "client/commands/command.h"
#include "client/tui/app.h"
#include "client/tui/terminal/terminal.h"
#include "net/handover.h"

static const OptionGroup OPTIONS = {
    "Options",
    (const Option[]){
        {"--name", "NAME", "the name to ask for; it may be empty"},
        {"--room", "CODE", "this room, instead of the lobby"},
        {"--invitation", "CODE", "the code of an invitation or a link"},
        {0},
    },
};

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    Preferences preferences = preferences_default();
    const char *name = arguments_text(arguments, "--name");
    const char *room = arguments_text(arguments, "--room");
    TuiOptions options = {
        .preferences = &preferences,
        .name = name ? name : "",
        .any_name = true,
        .invitation = arguments_text(arguments, "--invitation"),
        .has_entry = room != NULL,
        .entry = {MSG_JOIN, .join = {room}},
    };
    if (fcntl(KIOSK_CHANNEL_FD, F_GETFD) < 0)
        return command_misused(problem, "only the ssh gateway can run this: try mazerace join");
    if (!address_parse(arguments->operands[0], 0, &options.address, problem))
        return COMMAND_MISUSED;
    options.address.transport = TRANSPORT_KIOSK;
    signal(SIGTSTP, SIG_IGN);
    return terminal_check(problem) && tui_run(&options, problem) ? COMMAND_DONE : COMMAND_FAILED;
}

const Command KIOSK_COMMAND = {
    .name = "kiosk",
    .brief = "the game for an ssh visitor; the server's gateway runs it",
    .usage = {.synopsis = "mazerace kiosk ADDRESS [--name NAME] [--room CODE | --invitation CODE]",
              .summary = "Plays on the server that started it, with no files and no Ctrl-Z.\n"
                         "ADDRESS is only shown. To let people in, see mazerace-server --ssh.",
              .operands = {"ADDRESS"},
              .groups = {&OPTIONS},
              .examples = "  mazerace kiosk games.example.org:2222 --name Ann"},
    .run = run,
};
