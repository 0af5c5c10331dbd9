#include "client/commands/interactive.h"

#include "client/commands/flags.h"
#include "client/tui/terminal/terminal.h"
#include "files/files.h"
#include "net/loop.h"

static bool run_game(TuiOptions options, bool on_own_server, Problem *problem) {
    uv_loop_t loop;
    LocalServer server;
    loop_open(&loop);
    bool succeeded = !on_own_server || local_server_start(&server, &loop, problem);
    if (on_own_server) {
        options.local = &server;
        options.address = server.address;
    }
    succeeded = succeeded && tui_run(&loop, &options, problem);
    if (on_own_server)
        local_server_stop(&server);
    loop_run_to_end(&loop);
    return succeeded;
}

bool interactive_read_preferences(const Arguments *arguments, Preferences *preferences,
                                  Problem *problem) {
    const char *controls = arguments_text(arguments, "--controls");
    const char *ghost = arguments_text(arguments, "--ghost");
    return (!controls || controls_named(controls, &preferences->controls, problem)) &&
           (!ghost || ghost_named(ghost, &preferences->ghost, problem));
}

CommandStatus interactive_run(const Arguments *arguments, TuiOptions options, bool on_own_server,
                              Problem *problem) {
    char name[NAME_SIZE];
    Preferences preferences;
    Token invitation;
    if (!flags_read_name(arguments, name, problem) ||
        !flags_read_invitation(arguments, &invitation, problem) ||
        !interactive_read_preferences(arguments, &preferences, problem))
        return COMMAND_MISUSED;

    if (!preferences_load(&preferences, path_in_config("settings.ini").text, problem) ||
        !terminal_check(problem))
        return COMMAND_FAILED;
    interactive_read_preferences(arguments, &preferences, problem); /* They win over the file. */
    options.preferences = &preferences;
    options.invitation = invitation.text[0] ? invitation.text : NULL;
    options.any_name = !name[0];
    options.name = name[0] ? name : preferences.name;
    return run_game(options, on_own_server, problem) ? COMMAND_DONE : COMMAND_FAILED;
}
