#include "client/commands/interactive.h"

#include "client/commands/flags.h"
#include "client/tui/terminal/terminal.h"
#include "files/files.h"

bool interactive_read_preferences(const Arguments *arguments, Preferences *preferences,
                                  Problem *problem) {
    const char *controls = arguments_text(arguments, "--controls");
    const char *ghost = arguments_text(arguments, "--ghost");
    const char *zoom = arguments_text(arguments, "--zoom");
    return (!controls || preferences_read_controls(preferences, controls, problem)) &&
           (!ghost || preferences_read_ghost(preferences, ghost, problem)) &&
           (!zoom || preferences_read_zoom(preferences, zoom, problem));
}

CommandStatus interactive_run(const Arguments *arguments, TuiOptions options, Problem *problem) {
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
    return tui_run(&options, problem) ? COMMAND_DONE : COMMAND_FAILED;
}
