/* mazerace splits: a player's best splits, for LiveSplit. */
#include "client/commands/flags.h"
#include "client/commands/output.h"
#include "client/commands/request_flags.h"

static const OptionGroup OPTIONS = {
    "Options",
    (const Option[]){
        {"--name", "NAME", "whose; without it, yours"},
        {"--output", "FILE", "instead of standard output", "-o"},
        {0},
    },
};

static bool take_targets(void *file, Client *client, Message *answer, Problem *problem) {
    (void)client;
    const Targets *targets = &answer->targets;
    return targets_to_livesplit(targets, file) ||
           problem_set(problem,
                       "there are no splits yet: finish a time trial on this board (%s; %s)",
                       board_title(&targets->board).text, board_rules(&targets->board).text);
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    Buffer file = {0};
    Leaderboard board;
    char name[NAME_SIZE];
    Request request = {.message = {MSG_GET_SPLITS, .get_splits = {.name = name}},
                       .answer = MSG_TARGETS,
                       .on_answer = take_targets,
                       .owner = &file};
    if (!flags_read_request_server(arguments, &request, problem) ||
        !flags_read_own_name(arguments, name, problem) ||
        !flags_read_board(arguments, &board, &request.message.get_splits.board, problem))
        return COMMAND_MISUSED;
    request.message.get_splits.board.average = (Optional){0}; /* Its runs are first sight runs. */
    if (!name[0] || !board.mode->is_trial)
        return command_misused(problem, name[0] ? "only the mode solo has splits"
                                                : "--name NAME is missing");
    bool done = request_run(&request, problem) &&
                output_write(arguments_text(arguments, "--output"), &file, problem);
    buffer_free(&file);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

const Command SPLITS_COMMAND = {
    .name = "splits",
    .brief = "export your best splits for LiveSplit",
    .usage = {.synopsis = "mazerace splits SERVER (--preset P | --id MAZE_ID | --daily) [-o FILE]",
              .summary = "Writes your best run's splits and your best segments as an .lss file.\n"
                         "SERVER may be 'local', for the games of mazerace play.",
              .operands = {"SERVER"},
              .groups = {&BOARD_FLAGS, &OPTIONS},
              .unlisted = &ROOM_FLAGS,
              .examples = "  mazerace splits local --preset normal -o normal.lss"},
    .run = run,
};
