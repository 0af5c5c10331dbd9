/* mazerace event edit and delete: changing an event's plan, or doing away with it. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/commands/event/event.h"
#include "protocol/json/event_download.h"

typedef struct {
    const char *path;
    EventFile file;
    EventDownload download;
} Editing;

static bool is_in_event(const EventDownload *download, const char *name) {
    for (size_t i = 0; i < download->page_count; i++) {
        const EventPage *page = &download->pages[i].event;
        for (uint32_t row = 0; row < page->standings_count; row++)
            if (strcmp(page->standings[row].name, name) == 0)
                return true;
    }
    return false;
}

/* Someone may well add a name to the roster's file, and expect the edit to enter it. */
static void warn_of_roster(const Editing *editing) {
    const Roster *roster = &editing->file.roster;
    const char *first = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < roster->count; i++)
        if (!is_in_event(&editing->download, roster->names[i]) && count++ == 0)
            first = roster->names[i];
    if (count > 0)
        fprintf(stderr,
                "mazerace: the event lacks %u name%s of the roster, such as %s. An edit enters "
                "nobody: use mazerace event add\n",
                count, plural(count), first);
}

/* The file is read as it was at the creation, so that a time which was left alone does not move. */
static bool send_plan(Editing *editing, Client *client, Problem *problem) {
    const EventPage *page = event_download_page(&editing->download);
    const EventPlan *first = page->first_plan ? page->first_plan : &page->plan;
    if (!event_load_file(&editing->file, editing->path, value_or(first->created, first->opens),
                         problem))
        return false;
    warn_of_roster(editing);
    editing->file.plan.created = first->created;
    request_follow_up_for(
        client, &(Message){MSG_EVENT_EDIT, .event_edit = {page->summary.id, editing->file.plan}},
        MSG_REPORT);
    return true;
}

static bool take_answer(void *owner, Client *client, Message *answer, Problem *problem) {
    Editing *editing = owner;
    if (answer->type == MSG_REPORT) {
        puts(answer->report.text ? answer->report.text : "The event is edited.");
        return true;
    }
    if (!event_download_take(&editing->download, answer, problem))
        return false;
    if (editing->download.is_complete)
        return send_plan(editing, client, problem);
    request_follow_up(client, &editing->download.request);
    return true;
}

static CommandStatus edit(const Arguments *arguments, Problem *problem) {
    char sender[NAME_SIZE];
    Request request = {.answer = MSG_EVENT, .on_answer = take_answer};
    if (!event_read_request(arguments, MSG_GET_EVENT, sender, &request, problem))
        return COMMAND_MISUSED;
    Editing *editing = request.owner = MEM_NEW(Editing);
    editing->path = arguments->operands[2];
    editing->download.request = request.message;
    bool done = request_run(&request, problem);
    event_file_free(&editing->file);
    event_download_free(&editing->download);
    free(editing);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

static CommandStatus delete_event(const Arguments *arguments, Problem *problem) {
    char sender[NAME_SIZE];
    Request request = {0};
    if (!event_read_request(arguments, MSG_EVENT_DELETE, sender, &request, problem))
        return COMMAND_MISUSED;
    return event_send(request, "The event is deleted.", problem);
}

const Command EVENT_EDIT = {
    .name = "edit",
    .brief = "apply a changed event file",
    .usage =
        {.synopsis = "mazerace event edit SERVER ID FILE --token-file F",
         .summary =
             "Changes the title, the description and times still to come; until anyone has\n"
             "played, the rules and mazes too. A time like +2h still counts from the creation.",
         .operands = {"SERVER", "ID", "FILE"},
         .groups = {&SENDER_FLAGS},
         .examples = "  mazerace event edit localhost 7k2m9xq4 cup.ini --token-file admin.token"},
    .run = edit,
};

const Command EVENT_DELETE = {
    .name = "delete",
    .brief = "remove an event that has not begun",
    .usage = {.synopsis = "mazerace event delete SERVER ID --token-file F",
              .summary =
                  "Removes the event, and frees the names that it reserved. This cannot be undone.",
              .operands = {"SERVER", "ID"},
              .groups = {&SENDER_FLAGS},
              .examples = "  mazerace event delete localhost 7k2m9xq4 --token-file admin.token"},
    .run = delete_event,
};
