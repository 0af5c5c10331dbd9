#include "client/commands/interactive.h"

#include "client/commands/flags.h"
#include "client/tui/terminal/terminal.h"
#include "files/files.h"

const OptionGroup CHASE_FLAGS = {
    "Race a ghost",
    (const Option[]){
        {"--ghost-of", "RUN", "a time trial on this run's maze, with its rules, against its ghost"},
        {"--racer", "NAME", "whose ghost, if the run was a race (the winner)"},
        {0},
    },
};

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

CommandStatus interactive_chase(const Arguments *arguments, TuiOptions options, Problem *problem) {
    static const char *const OTHER_WAYS_IN[] = {"--room",     "--quick", "--create", "--event",
                                                "--password", "--bots",  "--rated"};
    const char *typed = arguments_text(arguments, "--ghost-of");
    const char *racer = arguments_text(arguments, "--racer");
    bool has_other = !flags_forbid_new_room(arguments, problem);
    for (size_t i = 0; i < COUNT_OF(OTHER_WAYS_IN); i++)
        has_other |= arguments_has(arguments, OTHER_WAYS_IN[i]);
    Token run;
    if (!typed)
        return command_misused(problem, "--racer needs --ghost-of RUN");
    if (has_other)
        return command_misused(problem, "--ghost-of takes the maze and the rules from its run: "
                                        "leave out the options for a room or a maze");
    if (!token_parse(typed, &run))
        return command_misused(problem, "--ghost-of needs a run's ID, of 26 letters and digits: "
                                        "copy one from mazerace board or mazerace history");
    options.has_entry = true;
    options.entry = (Message){MSG_GET_REPLAY, .get_replay = {run.text}};
    options.ghost_name = racer ? racer : "";
    return interactive_run(arguments, options, problem);
}
