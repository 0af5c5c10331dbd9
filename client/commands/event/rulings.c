/* An organiser's rulings on an event that exists: close, extend, grant, disqualify, reinstate. */
#include "base/duration.h"
#include "client/commands/event/event.h"

typedef struct {
    char sender[NAME_SIZE];
    Request request;
    char player[NAME_SIZE];
} Ruling;

/* The server adds what followed from the ruling. */
static bool take_answer(void *sentence, Client *client, Message *answer, Problem *problem) {
    (void)client;
    (void)problem;
    puts(((const Problem *)sentence)->text);
    if (answer->report.text)
        puts(answer->report.text);
    return true;
}

/* `player` may be NULL. */
static bool read_ruling(const Arguments *arguments, MessageType type, const char *player,
                        Ruling *ruling, Problem *problem) {
    ruling->request = (Request){.answer = MSG_REPORT, .on_answer = take_answer};
    if (!event_read_request(arguments, type, ruling->sender, &ruling->request, problem))
        return false;
    ruling->request.message.event_request.name = player ? ruling->player : NULL;
    return !player || name_clean(player, ruling->player, problem);
}

static CommandStatus send_ruling(Request request, Problem done, Problem *problem) {
    request.owner = &done;
    return request_run(&request, problem) ? COMMAND_DONE : COMMAND_FAILED;
}

static CommandStatus close_now(const Arguments *arguments, Problem *problem) {
    Ruling ruling;
    if (!read_ruling(arguments, MSG_EVENT_CLOSE, NULL, &ruling, problem))
        return COMMAND_MISUSED;
    return send_ruling(ruling.request,
                       (Problem){"The event is closed, and its secret is revealed."}, problem);
}

static CommandStatus extend(const Arguments *arguments, Problem *problem) {
    Ruling ruling;
    uint32_t seconds;
    if (!read_ruling(arguments, MSG_EVENT_EXTEND, NULL, &ruling, problem) ||
        !flags_read_span(arguments->operands[2], &seconds, problem))
        return COMMAND_MISUSED;
    ruling.request.message.event_request.seconds = some(seconds);
    Problem done;
    problem_set(&done, "The event is extended by %s.", span_text(seconds).text);
    return send_ruling(ruling.request, done, problem);
}

static CommandStatus grant(const Arguments *arguments, Problem *problem) {
    Ruling ruling;
    Optional maze = {0};
    if (!read_ruling(arguments, MSG_EVENT_GRANT, arguments->operands[2], &ruling, problem) ||
        !arguments_number(arguments, "--maze", 1, MAX_STAGES, &maze, problem))
        return COMMAND_MISUSED;
    ruling.request.message.event_request.stage = maze.set ? some(maze.value - 1) : maze;
    Problem done;
    problem_set(&done, "%s has one more attempt on maze %u.", ruling.player, value_or(maze, 1));
    return send_ruling(ruling.request, done, problem);
}

static CommandStatus judge(const Arguments *arguments, MessageType type, Problem *problem) {
    Ruling ruling;
    Token run;
    const char *reason = arguments_text(arguments, "--reason");
    if (!read_ruling(arguments, type, arguments_text(arguments, "--player"), &ruling, problem) ||
        !(token_parse(arguments->operands[2], &run) ||
          problem_set(problem, "a run's ID has 26 letters and digits: see mazerace event runs")) ||
        !(reason || type == MSG_EVENT_REINSTATE ||
          problem_set(problem, "--reason TEXT is missing")) ||
        !flags_check_text(reason, problem))
        return COMMAND_MISUSED;
    ruling.request.message.event_request.run = run.text;
    ruling.request.message.event_request.reason = reason;
    Problem done;
    problem_set(&done, "The run %s.",
                type == MSG_EVENT_REINSTATE ? "counts again" : "is disqualified");
    return send_ruling(ruling.request, done, problem);
}

static CommandStatus disqualify(const Arguments *arguments, Problem *problem) {
    return judge(arguments, MSG_EVENT_DISQUALIFY, problem);
}

static CommandStatus reinstate(const Arguments *arguments, Problem *problem) {
    return judge(arguments, MSG_EVENT_REINSTATE, problem);
}

const Command EVENT_CLOSE = {
    .name = "close",
    .brief = "end an event now",
    .usage = {.synopsis = "mazerace event close SERVER ID --token-file F",
              .summary =
                  "Ends every game under way, and reveals the secret. This cannot be undone.",
              .operands = {"SERVER", "ID"},
              .groups = {&SENDER_FLAGS},
              .examples = "  mazerace event close localhost 7k2m9xq4 --token-file admin.token"},
    .run = close_now,
};

const Command EVENT_EXTEND = {
    .name = "extend",
    .brief = "give an event more time",
    .usage =
        {.synopsis = "mazerace event extend SERVER ID SPAN --token-file F",
         .summary =
             "Puts off the close, the heats still to come, and the deadlines of open matches.\n"
             "The opening does not move.",
         .operands = {"SERVER", "ID", "SPAN"},
         .groups = {&SENDER_FLAGS},
         .examples = "  mazerace event extend localhost 7k2m9xq4 30m --token-file admin.token"},
    .run = extend,
};

static const OptionGroup GRANT_OPTIONS = {
    "Options", (const Option[]){{"--maze", "N", "on which, if the event has several"}, {0}}};

const Command EVENT_GRANT = {
    .name = "grant",
    .brief = "give an entrant one more attempt",
    .usage = {.synopsis = "mazerace event grant SERVER ID PLAYER [--maze N] --token-file F",
              .summary = "Adds one attempt in a time attack. The published record shows it.",
              .operands = {"SERVER", "ID", "PLAYER"},
              .groups = {&GRANT_OPTIONS, &SENDER_FLAGS},
              .examples = "  mazerace event grant localhost 7k2m Ann --token-file admin.token"},
    .run = grant,
};

static const OptionGroup JUDGING_OPTIONS = {
    "Options",
    (const Option[]){
        {"--reason", "TEXT", "goes into the published record"},
        {"--player", "NAME", "whose run, if the game had several racers"},
        {0},
    },
};

const Command EVENT_DISQUALIFY = {
    .name = "disqualify",
    .brief = "strike out a run",
    .usage = {.synopsis = "mazerace event disqualify SERVER ID RUN --reason TEXT --token-file F",
              .summary =
                  "The run then counts as unfinished, also after the close. mazerace event runs\n"
                  "lists them.",
              .operands = {"SERVER", "ID", "RUN"},
              .groups = {&JUDGING_OPTIONS, &SENDER_FLAGS},
              .examples =
                  "  mazerace event disqualify localhost 7k2m9xq4 3f9k2m7q1x8c4v6b0n5d2h7j9w \\\n"
                  "      --reason \"played by a script\" --token-file admin.token"},
    .run = disqualify,
};

const Command EVENT_REINSTATE = {
    .name = "reinstate",
    .brief = "undo a disqualification",
    .usage = {.synopsis = "mazerace event reinstate SERVER ID RUN --token-file F",
              .summary = "The run counts again. The published record shows both rulings.",
              .operands = {"SERVER", "ID", "RUN"},
              .groups = {&JUDGING_OPTIONS, &SENDER_FLAGS},
              .examples =
                  "  mazerace event reinstate localhost 7k2m9xq4 3f9k2m7q1x8c4v6b0n5d2h7j9w \\\n"
                  "      --token-file admin.token"},
    .run = reinstate,
};
