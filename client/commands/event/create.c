/* mazerace event check and create: from an organiser's file to an event. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/commands/event/event.h"
#include "client/commands/event/invitation.h"
#include "client/core/event_words.h"
#include "files/files.h"
#include "net/loop.h"
#include "protocol/json/bundle.h"

enum { FIRST_NAMES_SHOWN = 5 };

static Date local_date(void) {
    return (Date)(loop_date_ms() / 1000);
}

/* No list of words knows every heading, so the organiser is shown how the roster begins. */
static void print_roster(const Roster *roster, uint32_t most) {
    if (roster->count == 0)
        return;
    printf("\nThe roster has %u name%s, read as %s:\n", roster->count, plural(roster->count),
           roster->note);
    for (uint32_t i = 0; i < min_u32(roster->count, most); i++)
        printf("%5u  %s\n", i + 1, roster->names[i]);
    if (roster->count > most)
        printf("       and %u more\n", roster->count - most);
    if (!roster->has_heading)
        printf("If '%s' is a heading, add this under [event]: roster-column = %s\n",
               roster->names[0], roster->names[0]);
}

static json_t *roster_to_json(const Roster *roster) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < roster->count; i++)
        json_array_append_new(names, json_string(roster->names[i]));
    return names;
}

static void print_check_as_json(const EventFile *file, const EventPlan *plan) {
    json_t *roster = roster_to_json(&file->roster), *heats = json_array();
    for (uint32_t i = 0; i < plan->heats_count; i++)
        json_array_append_new(heats, json_date(some(plan->heats[i])));
    json_t *report =
        json_pack("{ss ss so so so ss? so ss? so}", "name", plan->name, "format",
                  EVENT_FORMAT_NAMES[plan->format], "opens", json_date(some(plan->opens)), "closes",
                  json_date(plan->closes), "heats", heats, "assumed_zone", file->assumed_zone,
                  "roster", roster, "roster_read_as", file->roster.note, "settings",
                  record_to_json(PLAN_SCHEMA.body, plan));
    json_print(report);
    json_decref(report);
}

static void print_check(const EventFile *file, const EventPlan *plan) {
    event_print_plan(plan, plan->closes);
    printf("Order    %s\n", event_format(plan->format)->tie_break);
    for (uint32_t i = 0; i < plan->heats_count; i++)
        printf("Heat %-3u %s UTC\n", i + 1, date_minute(plan->heats[i]).text);
    print_roster(&file->roster, MAX_ENTRANTS);
}

static CommandStatus check(const Arguments *arguments, Problem *problem) {
    EventFile *file = MEM_NEW(EventFile);
    Settings settings;
    bool good = event_load_file(file, arguments->operands[0], local_date(), problem) &&
                plan_check(&file->plan, &settings, &(PlanFault){problem});
    if (good) {
        EventPlan plan = plan_copy(&file->plan, &settings, &file->pool);
        (arguments_has(arguments, "--json") ? print_check_as_json : print_check)(file, &plan);
    }
    event_file_free(file);
    free(file);
    return good ? COMMAND_DONE : COMMAND_FAILED;
}

typedef struct {
    EventFile file;
    const char *path;
    const char *folder; /* for the invitations, or NULL for the usual one */
    Inviter inviter;
    bool as_json;
    bool is_dated;
    uint32_t names_sent;
    RosterEntry part[MAX_ENTRANTS];
} Creation;

static RosterPart next_roster_part(Creation *creation) {
    enum { BYTES_AROUND_A_NAME = 10, BYTES_AROUND_THE_NAMES = 100 };
    const Roster *roster = &creation->file.roster;
    RosterPart part = {creation->names_sent, creation->part};
    for (size_t bytes = BYTES_AROUND_THE_NAMES; creation->names_sent < roster->count;
         creation->names_sent++) {
        const char *name = roster->names[creation->names_sent];
        bytes += strlen(name) + BYTES_AROUND_A_NAME;
        if (bytes > REQUEST_MAX_BYTES)
            break;
        creation->part[part.names_count++] = (RosterEntry){name};
    }
    return part;
}

/* The roster goes first, in parts. "now" and "+2h" count from the server's clock. */
static bool send_next(void *owner, Client *client, Problem *problem) {
    Creation *creation = owner;
    if (inviter_asks_for_link(&creation->inviter, client))
        return true;
    if (creation->names_sent < creation->file.roster.count) {
        request_follow_up_for(
            client, &(Message){MSG_EVENT_ROSTER, .roster = next_roster_part(creation)}, MSG_REPORT);
        return true;
    }
    if (!creation->is_dated) /* A redirect is only known for a repeat by its bytes. */
        creation->file.plan.created = some(client_date(client));
    creation->is_dated = true;
    if (!event_file_date(&creation->file, creation->file.plan.created.value, &(PlanFault){problem}))
        return false;
    request_follow_up_for(client, &(Message){MSG_EVENT_CREATE, .plan = creation->file.plan},
                          MSG_EVENT_CREATED);
    return true;
}

/* The roster stayed with the server that sent us on. */
static bool send_again(void *owner, Client *client, Problem *problem) {
    ((Creation *)owner)->names_sent = 0;
    return send_next(owner, client, problem);
}

static void print_created(const Creation *creation, const Client *client,
                          const EventCreated *created, const json_t *report) {
    const char *link = json_string_value(json_object_get(report, "link"));
    const Column columns[] = {{"name", "Name"},
                              {"code", "Invitation"},
                              {"note", "Note"},
                              {link ? "link" : NULL, "Or this link"},
                              {0}};
    printf("Created %s\n\nID          %s\nCommitment  %s\n\n", creation->file.plan.name,
           created->id, created->commitment);
    Address shared = link_address_to_share(client, creation->inviter.server);
    char option[32];
    snprintf(option, sizeof option, "--event %.8s", created->id);
    printf("Publish the commitment now. Players find the event %swith:\n  %s\n",
           creation->file.plan.unlisted.value ? "only " : "in the lobby, or ",
           join_line("join", &shared, option).text);
    if (link)
        printf("or in a browser:\n  %s\n", link);
    print_roster(&creation->file.roster, FIRST_NAMES_SHOWN);
    if (created->invitations_count == 0)
        return;
    printf("\nSend each player their code, which is shown only this once. They add:\n"
           "  --name NAME --invitation CODE\n\n");
    table_print(columns, json_object_get(report, "invitations"), FORMAT_TABLE);
}

static json_t *messages_for(Creation *creation, const Client *client, const EventCreated *created) {
    const Roster *roster = &creation->file.roster;
    json_t *messages = json_array();
    for (uint32_t i = 0; i < roster->count; i++) {
        RosterEntry entry = i < created->invitations_count ? created->invitations[i]
                                                           : (RosterEntry){roster->names[i]};
        json_array_append_new(messages,
                              json_pack("{ss so}", "name", entry.name, "text",
                                        inviter_message(&creation->inviter, client,
                                                        &creation->file.plan, created, &entry)));
    }
    return messages;
}

/* The event exists by now and its codes have been printed, so a failure here is only a warning. */
static void write_messages(const Creation *creation, const char *id, const json_t *messages) {
    char usual[32];
    snprintf(usual, sizeof usual, "invitations-%.8s", id);
    Path beside = path_beside(creation->path, usual);
    const char *folder = creation->folder ? creation->folder : beside.text;
    Problem problem;
    if (json_array_size(messages) == 0 || (creation->as_json && !creation->folder))
        return;
    fflush(stdout);
    if (invitations_write(folder, messages, &problem))
        fprintf(stderr, "\nWrote an invitation for each entrant, ready to send, in %s\n", folder);
    else
        fprintf(stderr, "mazerace: the invitations were not written: %s\n", problem.text);
}

static bool take_answer(void *owner, Client *client, Message *answer, Problem *problem) {
    Creation *creation = owner;
    if (answer->type == MSG_LINK)
        inviter_take_link(&creation->inviter, &answer->link);
    if (answer->type != MSG_EVENT_CREATED)
        return send_next(owner, client, problem);
    const EventCreated *created = &answer->event_created;
    json_t *invitations = json_array();
    for (const RosterEntry *entry = created->invitations;
         entry < created->invitations + created->invitations_count; entry++)
        json_array_append_new(
            invitations,
            json_pack("{ss ss? ss? so*}", "name", entry->name, "code", entry->code, "note",
                      entry->code ? NULL : "claimed already: check by whom", "link",
                      entry->code ? inviter_link(&creation->inviter, created->id, entry) : NULL));
    json_t *report = json_pack("{ss ss ss so so so*}", "id", created->id, "commitment",
                               created->commitment, "name", creation->file.plan.name, "invitations",
                               invitations, "roster", roster_to_json(&creation->file.roster),
                               "link", inviter_link(&creation->inviter, created->id, NULL));
    json_t *messages = messages_for(creation, client, created);
    json_object_set_new(report, "messages", messages);
    if (creation->as_json)
        json_print(report);
    else
        print_created(creation, client, created, report);
    write_messages(creation, created->id, messages);
    json_decref(report);
    return true;
}

static CommandStatus create(const Arguments *arguments, Problem *problem) {
    char sender[NAME_SIZE];
    Request request = {.begin = send_next, .begin_again = send_again, .on_answer = take_answer};
    if (!flags_read_request_server(arguments, &request, problem) ||
        !flags_read_sender(arguments, sender, &request, problem))
        return COMMAND_MISUSED;
    Creation *creation = request.owner = MEM_NEW(Creation);
    creation->inviter.server = &request.address;
    creation->path = arguments->operands[1];
    creation->folder = arguments_text(arguments, "--invitations");
    creation->as_json = arguments_has(arguments, "--json");
    bool done = event_load_file(&creation->file, creation->path, local_date(), problem) &&
                (!creation->folder || files_make_directory(creation->folder, problem)) &&
                request_run(&request, problem);
    event_file_free(&creation->file);
    buffer_free(&creation->inviter.lobby_url);
    free(creation);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

static const OptionGroup OPTIONS = {
    "Options", (const Option[]){{"--json", NULL, "print one JSON object"}, {0}}};

const Command EVENT_CHECK = {
    .name = "check",
    .brief = "show how an event file is understood",
    .usage = {.synopsis = "mazerace event check FILE [--json]",
              .summary = "Reads an event file and its roster, with no server, and creates nothing.",
              .operands = {"FILE"},
              .groups = {&OPTIONS},
              .examples = "  mazerace event check sprint.ini"},
    .run = check,
};

static const OptionGroup CREATE_OPTIONS = {
    "Options",
    (const Option[]){
        {"--invitations", "DIR", "where to write them (invitations-ID, beside FILE)"},
        {"--json", NULL, "print one JSON object, which has the invitations too"},
        {0},
    },
};

const Command EVENT_CREATE = {
    .name = "create",
    .brief = "start an event on a server",
    .usage = {.synopsis = "mazerace event create SERVER FILE --token-file F [OPTIONS]",
              .summary = "Creates the event, and prints its ID and the commitment to its secret.\n"
                         "It writes an invitation for each name on the roster, ready to send.",
              .operands = {"SERVER", "FILE"},
              .groups = {&SENDER_FLAGS, &CREATE_OPTIONS},
              .examples = "  mazerace event create localhost sprint.ini --token-file admin.token"},
    .run = create,
};
