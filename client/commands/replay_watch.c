/* mazerace replay watch: plays a replay in the terminal. */
#include <string.h>

#include "base/memory.h"
#include "client/commands/replay_source.h"
#include "client/tui/app.h"
#include "client/tui/terminal/terminal.h"
#include "files/files.h"
#include "net/loop.h"

static const OptionGroup OPTIONS = {
    "Options",
    (const Option[]){{"--follow", "NAME", "the racer to follow at first (the winner)"}, {0}}};

static bool check_followed(const Replay *replay, const char *name, Problem *problem) {
    for (uint32_t i = 0; name && i < replay->players_count; i++)
        if (strcmp(replay->players[i].name, name) == 0)
            return true;
    return !name ||
           problem_set(
               problem,
               "nobody named '%.80s' is in this replay: mazerace replay verify lists who is", name);
}

static bool show(Playback *playback, const char *followed, Problem *problem) {
    Preferences preferences;
    if (!terminal_is_present())
        return problem_set(problem,
                           "watching needs a terminal: run it with no pipe or redirection, "
                           "or print the results with mazerace replay verify");
    if (!check_followed(&playback->replay, followed, problem) || !terminal_check(problem) ||
        !preferences_load(&preferences, path_in_config("settings.ini").text, problem))
        return false;
    playback_begin(playback, followed);
    uv_loop_t loop;
    loop_open(&loop);
    bool shown =
        tui_run(&loop, &(TuiOptions){.preferences = &preferences, .playback = playback}, problem);
    loop_run_to_end(&loop);
    return shown;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    Playback *playback = MEM_NEW(Playback);
    ReplayWatcher watcher = playback_watcher(playback);
    CommandStatus status =
        replay_source_verify(arguments, &watcher, &playback->replay, &playback->game, problem);
    if (status == COMMAND_DONE && !show(playback, arguments_text(arguments, "--follow"), problem))
        status = COMMAND_FAILED;
    playback_free(playback);
    free(playback);
    return status;
}

const Command REPLAY_WATCH_COMMAND = {
    .name = "watch",
    .brief = "play one in the terminal",
    .usage =
        {
            .synopsis = "mazerace replay watch (FILE | SERVER RUN) [--follow NAME]",
            .summary =
                "Verifies a replay, and plays it. Space pauses, Left and Right seek, Up and Down\n"
                "change the speed, and ? shows all the keys.\n"
                "SERVER may be 'local', for the games of mazerace play.",
            .operands = {"FILE", "[RUN]"},
            .groups = {&OPTIONS},
            .examples = "  mazerace replay watch record.replay",
        },
    .run = run,
};
