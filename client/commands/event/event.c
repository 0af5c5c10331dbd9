/* mazerace event: the table of its parts, and what they share. */
#include "client/commands/event/event.h"

#include "client/commands/flags.h"
#include "client/core/event_words.h"

const OptionGroup EVENT_REASON_FLAGS = {
    "Options", (const Option[]){{"--reason", "TEXT", "goes into the published record"}, {0}}};

void event_print_plan(const EventPlan *plan, Optional closes) {
    printf("%s\n", plan->name);
    if (plan->description)
        printf("%s\n", plan->description);
    putchar('\n');
    printf("Format   %s\n", event_format_words(plan).text);
    if (plan->season)
        printf("Season   %s\n", plan->season);
    printf("Opens    %s UTC\n", date_minute(plan->opens).text);
    if (closes.set)
        printf("Closes   %s UTC\n", date_minute(closes.value).text);
    printf("Mazes    %s\n", event_maze_words(plan).text);
    printf("Rules    %s\n", event_rule_words(plan).text);
    printf("Entry    %s\n", event_entry_words(plan).text);
}

bool event_read_request(const Arguments *arguments, MessageType type, char sender[NAME_SIZE],
                        Request *request, Problem *problem) {
    const char *reason = arguments_text(arguments, "--reason");
    request->message = (Message){type, .event_request = {arguments->operands[1], .reason = reason}};
    return flags_read_request_server(arguments, request, problem) &&
           flags_check_event_id(arguments->operands[1], problem) &&
           flags_check_text(reason, problem) &&
           flags_read_sender(arguments, sender, request, problem);
}

bool event_load_file(EventFile *file, const char *path, Date now, Problem *problem) {
    bool good = event_file_load(file, path, now, problem);
    for (uint32_t i = 0; i < file->remarks.count; i++)
        fprintf(stderr, "mazerace: %s\n", file->remarks.lines[i]);
    return good;
}

static bool print_report(void *owner, Client *client, Message *answer, Problem *problem) {
    const char *const *done = owner;
    (void)client;
    (void)problem;
    if (*done)
        puts(*done);
    if (answer->report.text)
        puts(answer->report.text);
    return true;
}

CommandStatus event_send(Request request, const char *done, Problem *problem) {
    request.answer = MSG_REPORT;
    request.on_answer = print_report;
    request.owner = &done;
    return request_run(&request, problem) ? COMMAND_DONE : COMMAND_FAILED;
}

const Command EVENT_COMMAND = {
    .name = "event",
    .brief = "organise, follow and check competitions",
    .usage = {.summary =
                  "A competition runs by itself from one file. To play in one, use mazerace join.",
              .examples = "  mazerace event check sprint.ini\n"
                          "  mazerace event create localhost sprint.ini --token-file admin.token"},
    .parts =
        (const Command *const[]){
            &EVENT_CHECK,  &EVENT_CREATE,  &EVENT_LIST,   &EVENT_SHOW,       &EVENT_RUNS,
            &EVENT_SEASON, &EVENT_SIGN_UP, &EVENT_ADD,    &EVENT_WITHDRAW,   &EVENT_EDIT,
            &EVENT_DELETE, &EVENT_EXTEND,  &EVENT_GRANT,  &EVENT_DISQUALIFY, &EVENT_REINSTATE,
            &EVENT_AWARD,  &EVENT_REPLAY,  &EVENT_PAUSE,  &EVENT_RESUME,     &EVENT_HOLD,
            &EVENT_DRAW,   &EVENT_CLOSE,   &EVENT_BUNDLE, &EVENT_VERIFY,     NULL},
};
