/* mazerace event list and runs: a server's events, and every run of one. */
#include "client/commands/event/event.h"
#include "client/core/event_words.h"
#include "protocol/json/json.h"

typedef struct {
    Message message;
    json_t *rows;
} Listing;

static const Paging EVERY_PAGE = {.all = true};

/* The list of this name in a message, as JSON. The caller owns it. */
static json_t *rows_of(const Message *message, const char *name) {
    json_t *whole = record_to_json(MESSAGE_SCHEMAS[message->type].body,
                                   (const char *)message + MESSAGE_BODY_OFFSET);
    json_t *rows = json_incref(json_object_get(whole, name));
    json_decref(whole);
    return rows;
}

static bool take_events(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    Listing *listing = owner;
    const EventList *list = &answer->events;
    json_t *rows = rows_of(answer, "events");
    for (uint32_t i = 0; i < list->events_count; i++) {
        const EventSummary *event = &list->events[i];
        json_object_update_new(json_array_get(rows, i),
                               json_pack("{ss so so so}", "when",
                                         event_time_words(event, client_date(client)).text, "opens",
                                         json_date(some(event->opens)), "closes",
                                         json_date(event->closes), "due", json_date(event->due)));
        if (event->leader)
            json_object_set_new(json_array_get(rows, i), "first_place",
                                json_string(event_leader_words(event).text));
    }
    json_array_extend(listing->rows, rows);
    json_decref(rows);
    if (paging_continues(&EVERY_PAGE, &listing->message.list.offset, list->events_count,
                         list->total))
        request_follow_up(client, &listing->message);
    return true;
}

static bool take_runs(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    Listing *listing = owner;
    const EventRuns *runs = &answer->event_runs;
    json_t *rows = rows_of(answer, "runs");
    for (uint32_t i = 0; i < runs->runs_count; i++)
        json_object_update_new(json_array_get(rows, i),
                               json_pack("{so so so}", "date", json_date(some(runs->runs[i].date)),
                                         "time_ms", json_optional(runs->runs[i].time_ms), "time",
                                         json_duration(runs->runs[i].time_ms)));
    json_array_extend(listing->rows, rows);
    json_decref(rows);
    listing->message.event_request.offset.set = true;
    if (paging_continues(&EVERY_PAGE, &listing->message.event_request.offset.value,
                         runs->runs_count, runs->total))
        request_follow_up(client, &listing->message);
    return true;
}

static CommandStatus print_listing(const Arguments *arguments, Request *request,
                                   const Column *columns, Problem *problem) {
    TableFormat format;
    if (!table_read_format(arguments, &format, problem))
        return COMMAND_MISUSED;
    Listing listing = {request->message, json_array()};
    request->owner = &listing;
    bool done = request_run(request, problem);
    request->owner = NULL;
    if (done)
        table_print(columns, listing.rows, format);
    if (done && format == FORMAT_TABLE && json_array_size(listing.rows) == 0)
        puts("There are none yet.");
    json_decref(listing.rows);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

static CommandStatus list(const Arguments *arguments, Problem *problem) {
    static const Column COLUMNS[] = {{"id", "ID"},
                                     {"name", "Event"},
                                     {"format", "Format"},
                                     {"state"},
                                     {"when", "When"},
                                     {"opens"},
                                     {"closes"},
                                     {"entrants", "Entrants", true},
                                     {"leader"},
                                     {"attempts_left", "Your attempts", true},
                                     {"first_place", "Leader"},
                                     {"season", "Season"},
                                     {0}};
    char sender[NAME_SIZE];
    Request request = {
        .message = {MSG_GET_EVENTS, .list = {0}}, .answer = MSG_EVENTS, .on_answer = take_events};
    if (!flags_read_request_server(arguments, &request, problem) ||
        !flags_read_sender(arguments, sender, &request, problem))
        return COMMAND_MISUSED;
    return print_listing(arguments, &request, COLUMNS, problem);
}

static CommandStatus runs(const Arguments *arguments, Problem *problem) {
    static const Column COLUMNS[] = {{"run", "Run"},
                                     {"date", "Began"},
                                     {"name", "Name"},
                                     {"title", "In"},
                                     {"status", "Status"},
                                     {"time", "Time", true},
                                     {"time_ms"},
                                     {"reason", "Reason"},
                                     {"maze"},
                                     {"over_ssh", "Over ssh"},
                                     {"outage_ms", "Server away, ms", true},
                                     {0}};
    char sender[NAME_SIZE];
    char player[NAME_SIZE];
    const char *typed = arguments_text(arguments, "--player");
    Request request = {.answer = MSG_EVENT_RUNS, .on_answer = take_runs};
    if (!event_read_request(arguments, MSG_GET_EVENT_RUNS, sender, &request, problem) ||
        (typed && !name_clean(typed, player, problem)))
        return COMMAND_MISUSED;
    request.message.event_request.name = typed ? player : NULL;
    return print_listing(arguments, &request, COLUMNS, problem);
}

const Command EVENT_LIST = {
    .name = "list",
    .brief = "list a server's events",
    .usage = {.synopsis = "mazerace event list SERVER [--format table|json|csv]",
              .summary =
                  "Lists the events, those that are not over first. Other commands take any\n"
                  "start of an ID, from four characters.",
              .operands = {"SERVER"},
              .groups = {&FORMAT_FLAGS, &SENDER_FLAGS},
              .examples = "  mazerace event list localhost"},
    .run = list,
};

static const OptionGroup RUNS_OPTIONS = {
    "Options", (const Option[]){{"--player", "NAME", "only this entrant's"}, {0}}};

const Command EVENT_RUNS = {
    .name = "runs",
    .brief = "list every run of an event",
    .usage = {.synopsis = "mazerace event runs SERVER ID [--player NAME] [--format table|json|csv]",
              .summary =
                  "Lists each attempt and how it ended, the latest first. While times are hidden,\n"
                  "only the organiser sees other people's.",
              .operands = {"SERVER", "ID"},
              .groups = {&RUNS_OPTIONS, &FORMAT_FLAGS, &SENDER_FLAGS},
              .examples = "  mazerace event runs localhost 7k2m9xq4 --player Ann"},
    .run = runs,
};
