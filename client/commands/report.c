/* mazerace report: asks a server's moderators to look at a run or a name. */
#include "client/commands/request_flags.h"

static const OptionGroup OPTIONS = {
    "Options",
    (const Option[]){
        {"--run", "RUN", "the run to report, from mazerace board or history"},
        {"--player", "NAME", "the name to report"},
        {"--reason", "TEXT", "what the moderators should look for"},
        {"--name", "NAME", "who reports it; without it, your usual name"},
        {0},
    },
};

static bool take_answer(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)owner;
    (void)client;
    (void)problem;
    puts(answer->report.text ? answer->report.text : "Reported.");
    return true;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    char sender[NAME_SIZE], name[NAME_SIZE];
    Token id;
    const char *run = arguments_text(arguments, "--run"),
               *player = arguments_text(arguments, "--player");
    FileReport report = {run ? id.text : NULL, player ? name : NULL,
                         arguments_text(arguments, "--reason")};
    Request request = {.name = sender,
                       .message = {MSG_FILE_REPORT, .file_report = report},
                       .answer = MSG_REPORT,
                       .on_answer = take_answer};
    if (!run == !player)
        return command_misused(problem, "give either --run RUN or --player NAME");
    if (!flags_read_request_server(arguments, &request, problem) ||
        !flags_read_own_name(arguments, sender, problem) ||
        !flags_check_text(report.reason, problem) ||
        !(run ? flags_read_run(run, &id, problem) : name_clean(player, name, problem)))
        return COMMAND_MISUSED;
    return request_run(&request, problem) ? COMMAND_DONE : COMMAND_FAILED;
}

const Command REPORT_COMMAND = {
    .name = "report",
    .brief = "ask the moderators to look at a run or a name",
    .usage = {.synopsis = "mazerace report SERVER (--run RUN | --player NAME) [--reason TEXT]",
              .summary =
                  "Reports a run that looks unfair, or an offensive name. Only the server's\n"
                  "moderators see the report, and who sent it.",
              .operands = {"SERVER"},
              .groups = {&OPTIONS},
              .examples =
                  "  mazerace report localhost --player Ann --reason \"poses as the host\""},
    .run = run,
};
