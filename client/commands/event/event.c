/* mazerace event: the table of its parts, and what they share. */
#include "client/commands/event/event.h"

#include "client/commands/flags.h"
#include "client/core/event_words.h"

void event_print_plan(const EventPlan *plan, Optional closes) {
    printf("%s\n\n", plan->name);
    printf("Format   %s\n", event_format_words(plan).text);
    printf("Opens    %s UTC\n", date_minute(plan->opens).text);
    if (closes.set)
        printf("Closes   %s UTC\n", date_minute(closes.value).text);
    printf("Mazes    %s\n", event_maze_words(plan).text);
    printf("Rules    %s\n", event_rule_words(plan).text);
    printf("Entry    %s\n", event_entry_words(plan).text);
}

bool event_read_request(const Arguments *arguments, MessageType type, char sender[NAME_SIZE],
                        Request *request, Problem *problem) {
    request->message = (Message){type, .event_request = {arguments->operands[1]}};
    return flags_read_request_server(arguments, request, problem) &&
           flags_check_event_id(arguments->operands[1], problem) &&
           flags_read_sender(arguments, sender, request, problem);
}

const Command EVENT_COMMAND = {
    .name = "event",
    .brief = "organise, follow and check competitions",
    .usage = {.summary =
                  "A competition runs by itself from one file. To play in one, use mazerace join.",
              .examples = "  mazerace event check sprint.ini\n"
                          "  mazerace event create localhost sprint.ini --token-file admin.token"},
    .parts =
        (const Command *const[]){&EVENT_CHECK, &EVENT_CREATE, &EVENT_LIST, &EVENT_SHOW, &EVENT_RUNS,
                                 &EVENT_EXTEND, &EVENT_GRANT, &EVENT_DISQUALIFY, &EVENT_REINSTATE,
                                 &EVENT_CLOSE, &EVENT_BUNDLE, &EVENT_VERIFY, NULL},
};
