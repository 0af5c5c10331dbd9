/* An organiser's rulings on time, attempts, runs, people, the draw and matches. */
#include "base/duration.h"
#include "client/commands/event/event.h"

typedef struct {
    char sender[NAME_SIZE];
    Request request;
    char player[NAME_SIZE];
} Ruling;

/* `player` may be NULL. */
static bool read_ruling(const Arguments *arguments, MessageType type, const char *player,
                        Ruling *ruling, Problem *problem) {
    ruling->request = (Request){0};
    if (!event_read_request(arguments, type, ruling->sender, &ruling->request, problem))
        return false;
    ruling->request.message.event_request.name = player ? ruling->player : NULL;
    return !player || name_clean(player, ruling->player, problem);
}

static CommandStatus close_now(const Arguments *arguments, Problem *problem) {
    Ruling ruling;
    if (!read_ruling(arguments, MSG_EVENT_CLOSE, NULL, &ruling, problem))
        return COMMAND_MISUSED;
    return event_send(ruling.request, "The event is closed, and its secret is revealed.", problem);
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
    return event_send(ruling.request, done.text, problem);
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
    return event_send(ruling.request, done.text, problem);
}

static bool check_reason(const Arguments *arguments, Problem *problem) {
    return arguments_has(arguments, "--reason") || problem_set(problem, "--reason TEXT is missing");
}

static bool read_run(const Arguments *arguments, Token *run, Problem *problem) {
    const char *typed = arguments->operands[2];
    if (!typed == !arguments_has(arguments, "--person"))
        return problem_set(problem, "give either RUN or --person NAME");
    return !typed || token_parse(typed, run) ||
           problem_set(problem, "a run's ID has 26 letters and digits: see mazerace event runs. "
                                "For an entrant, give --person NAME");
}

static CommandStatus judge(const Arguments *arguments, MessageType type, Problem *problem) {
    Ruling ruling;
    Token run;
    bool is_run = arguments->operands[2] != NULL;
    if (!read_run(arguments, &run, problem) ||
        !read_ruling(arguments, type, arguments_text(arguments, is_run ? "--player" : "--person"),
                     &ruling, problem) ||
        !(type == MSG_EVENT_REINSTATE || check_reason(arguments, problem)))
        return COMMAND_MISUSED;
    ruling.request.message.event_request.run = is_run ? run.text : NULL;
    const char *done =
        type == MSG_EVENT_REINSTATE ? "The run counts again." : "The run is disqualified.";
    return event_send(ruling.request, is_run ? done : NULL, problem);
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
        {"--person", "NAME", "the entrant, and not one run"},
        {0},
    },
};

const Command EVENT_DISQUALIFY = {
    .name = "disqualify",
    .brief = "strike out a run, or a person",
    .usage =
        {.synopsis = "mazerace event disqualify SERVER ID (RUN | --person NAME) --reason TEXT",
         .summary =
             "A run then counts as unfinished; mazerace event runs lists them. A person loses\n"
             "their place, and plays no more. Both work after the close too.",
         .operands = {"SERVER", "ID", "[RUN]"},
         .groups = {&JUDGING_OPTIONS, &SENDER_FLAGS},
         .examples =
             "  mazerace event disqualify localhost 7k2m9xq4 3f9k2m7q1x8c4v6b0n5d2h7j9w \\\n"
             "      --reason \"played by a script\" --token-file admin.token"},
    .run = disqualify,
};

const Command EVENT_REINSTATE = {
    .name = "reinstate",
    .brief = "undo a disqualification",
    .usage = {.synopsis = "mazerace event reinstate SERVER ID (RUN | --person NAME) --token-file F",
              .summary =
                  "The run or the person counts again. The published record shows both rulings.",
              .operands = {"SERVER", "ID", "[RUN]"},
              .groups = {&JUDGING_OPTIONS, &SENDER_FLAGS},
              .examples =
                  "  mazerace event reinstate localhost 7k2m9xq4 3f9k2m7q1x8c4v6b0n5d2h7j9w \\\n"
                  "      --token-file admin.token"},
    .run = reinstate,
};

static CommandStatus hold_or_draw(const Arguments *arguments, MessageType type, Problem *problem) {
    Ruling ruling;
    return read_ruling(arguments, type, NULL, &ruling, problem)
               ? event_send(ruling.request, NULL, problem)
               : COMMAND_MISUSED;
}

static CommandStatus hold(const Arguments *arguments, Problem *problem) {
    return hold_or_draw(arguments, MSG_EVENT_HOLD, problem);
}

static CommandStatus draw(const Arguments *arguments, Problem *problem) {
    return hold_or_draw(arguments, MSG_EVENT_DRAW, problem);
}

const Command EVENT_HOLD = {
    .name = "hold",
    .brief = "keep a qualifier from seeding its bracket",
    .usage =
        {.synopsis = "mazerace event hold SERVER ID --token-file F",
         .summary =
             "ID is the bracket's. Until mazerace event draw, you can watch the qualifier's runs\n"
             "with mazerace replay watch, even before it closes. An entrant cannot do this.",
         .operands = {"SERVER", "ID"},
         .groups = {&EVENT_REASON_FLAGS, &SENDER_FLAGS},
         .examples = "  mazerace event hold localhost 7k2m9xq4 --token-file admin.token"},
    .run = hold,
};

const Command EVENT_DRAW = {
    .name = "draw",
    .brief = "let a held draw go ahead",
    .usage = {.synopsis = "mazerace event draw SERVER ID --token-file F",
              .summary =
                  "The bracket is drawn as soon as it has opened and its qualifier has closed.",
              .operands = {"SERVER", "ID"},
              .groups = {&SENDER_FLAGS},
              .examples = "  mazerace event draw localhost 7k2m9xq4 --token-file admin.token"},
    .run = draw,
};

static CommandStatus judge_match(const Arguments *arguments, MessageType type, Problem *problem) {
    Ruling ruling;
    bool is_award = type == MSG_EVENT_AWARD, needs_reason = is_award || type == MSG_EVENT_REPLAY;
    const char *match = is_award ? arguments_text(arguments, "--match") : arguments->operands[2];
    if (!read_ruling(arguments, type, is_award ? arguments->operands[2] : NULL, &ruling, problem) ||
        !flags_check_text(match, problem) || (needs_reason && !check_reason(arguments, problem)))
        return COMMAND_MISUSED;
    ruling.request.message.event_request.match = match;
    return event_send(ruling.request, NULL, problem);
}

static CommandStatus award(const Arguments *arguments, Problem *problem) {
    return judge_match(arguments, MSG_EVENT_AWARD, problem);
}

static CommandStatus replay(const Arguments *arguments, Problem *problem) {
    return judge_match(arguments, MSG_EVENT_REPLAY, problem);
}

static CommandStatus pause_match(const Arguments *arguments, Problem *problem) {
    return judge_match(arguments, MSG_EVENT_PAUSE, problem);
}

static CommandStatus resume(const Arguments *arguments, Problem *problem) {
    return judge_match(arguments, MSG_EVENT_RESUME, problem);
}

static const OptionGroup AWARD_OPTIONS = {
    "Options",
    (const Option[]){
        {"--reason", "TEXT", "goes into the published record"},
        {"--match", "TITLE", "such as \"semi-final 1\" (the player's latest)"},
        {0},
    },
};

const Command EVENT_AWARD = {
    .name = "award",
    .brief = "give a match to one of its players",
    .usage = {.synopsis = "mazerace event award SERVER ID NAME --reason TEXT --token-file F",
              .summary =
                  "NAME wins the match, whatever its games say. A decided match can change hands\n"
                  "until a match that follows from it has begun.",
              .operands = {"SERVER", "ID", "NAME"},
              .groups = {&AWARD_OPTIONS, &SENDER_FLAGS},
              .examples =
                  "  mazerace event award localhost 7k2m9xq4 Ann --reason \"Bob conceded\" \\\n"
                  "      --token-file admin.token"},
    .run = award,
};

const Command EVENT_REPLAY = {
    .name = "replay",
    .brief = "have a match played again",
    .usage =
        {.synopsis = "mazerace event replay SERVER ID MATCH --reason TEXT --token-file F",
         .summary =
             "The match starts again at 0-0, on new mazes. MATCH is its title, or a player in it.",
         .operands = {"SERVER", "ID", "MATCH"},
         .groups = {&EVENT_REASON_FLAGS, &SENDER_FLAGS},
         .examples = "  mazerace event replay localhost 7k2m9xq4 \"semi-final 1\" \\\n"
                     "      --reason \"a power cut\" --token-file admin.token"},
    .run = replay,
};

const Command EVENT_PAUSE = {
    .name = "pause",
    .brief = "stop a match and its deadline",
    .usage =
        {.synopsis = "mazerace event pause SERVER ID MATCH --token-file F",
         .summary =
             "A game under way is played out, and no other begins until you resume the match.\n"
             "MATCH is its title, or a player in it.",
         .operands = {"SERVER", "ID", "MATCH"},
         .groups = {&EVENT_REASON_FLAGS, &SENDER_FLAGS},
         .examples = "  mazerace event pause localhost 7k2m9xq4 Ann --token-file admin.token"},
    .run = pause_match,
};

const Command EVENT_RESUME = {
    .name = "resume",
    .brief = "let a paused match go on",
    .usage = {.synopsis = "mazerace event resume SERVER ID MATCH --token-file F",
              .summary = "Its players check in again, by a new deadline. MATCH is its title, or a "
                         "player in it.",
              .operands = {"SERVER", "ID", "MATCH"},
              .groups = {&SENDER_FLAGS},
              .examples =
                  "  mazerace event resume localhost 7k2m9xq4 Ann --token-file admin.token"},
    .run = resume,
};
