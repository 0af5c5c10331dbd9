/* mazerace event sign-up, add and withdraw: who takes part. */
#include "client/commands/event/event.h"
#include "client/commands/event/invitation.h"
#include "protocol/codec.h"

/* The server would only say that a guest cannot enter. */
static bool check_own_name(void *owner, Client *client, Problem *problem) {
    (void)owner;
    return !client->is_guest || !client->why_guest.text[0] ||
           problem_set(problem, "you cannot sign up under that name: %s", client->why_guest.text);
}

static CommandStatus sign_up(const Arguments *arguments, Problem *problem) {
    char sender[NAME_SIZE];
    Request request = {.claims_name = true, .begin = check_own_name};
    if (!event_read_request(arguments, MSG_EVENT_SIGN_UP, sender, &request, problem) ||
        !(sender[0] || problem_set(problem, "say who you are, with --name NAME")))
        return COMMAND_MISUSED;
    return event_send(request, NULL, problem);
}

static CommandStatus withdraw(const Arguments *arguments, Problem *problem) {
    char sender[NAME_SIZE], name[NAME_SIZE];
    const char *typed = arguments->operands[2];
    Request request = {0};
    if (!event_read_request(arguments, MSG_EVENT_WITHDRAW, sender, &request, problem) ||
        (typed && !name_clean(typed, name, problem)) ||
        !(typed || !request.admin_token_file || problem_set(problem, "NAME is missing")))
        return COMMAND_MISUSED;
    request.message.event_request.name = typed ? name : NULL;
    return event_send(request, NULL, problem);
}

typedef struct {
    Inviter inviter;
    Message add;
    Message page;
    bool as_json;
} Adding;

static void print_added(Adding *adding, const Client *client, const EventCreated *created) {
    const EventRequest *asked = &adding->add.event_request;
    const EventPage *page = &adding->page.event;
    RosterEntry entry =
        created->invitations_count ? created->invitations[0] : (RosterEntry){asked->name};
    EventPlan plan = page->plan;
    Date heats[MAX_STAGES];
    for (uint32_t i = 0; i < page->heats_count; i++)
        heats[i] = page->heats[i].starts;
    plan.heats = heats;
    plan.heats_count = page->heats_count;
    plan.closes = page->summary.closes;
    json_t *report = json_pack("{ss ss? so* so}", "name", entry.name, "code", entry.code, "link",
                               inviter_link(&adding->inviter, created->id, &entry), "text",
                               inviter_message(&adding->inviter, client, &plan, created, &entry));
    if (adding->as_json) {
        json_print(report);
    } else {
        printf("%s %s%s.", entry.name, asked->replaces ? "took the place of " : "was added",
               asked->replaces ? asked->replaces : "");
        if (plan.invitations && !entry.code)
            printf(" The name is claimed already: check by whom.");
        printf(" Send them this:\n\n%s", json_string_value(json_object_get(report, "text")));
    }
    json_decref(report);
}

/* The page and the link come first, so that nothing can fail between the change and its code. */
static bool take_answer(void *owner, Client *client, Message *answer, Problem *problem) {
    Adding *adding = owner;
    (void)problem;
    if (answer->type == MSG_EVENT_CREATED) {
        print_added(adding, client, &answer->event_created);
        return true;
    }
    if (answer->type == MSG_LINK)
        inviter_take_link(&adding->inviter, &answer->link);
    else
        message_keep(&adding->page, answer);
    if (!inviter_asks_for_link(&adding->inviter, client))
        request_follow_up_for(client, &adding->add, MSG_EVENT_CREATED);
    return true;
}

static CommandStatus add(const Arguments *arguments, Problem *problem) {
    char sender[NAME_SIZE], name[NAME_SIZE], replaced[NAME_SIZE];
    const char *replacing = arguments_text(arguments, "--replacing");
    Adding adding = {.as_json = arguments_has(arguments, "--json")};
    Request request = {.answer = MSG_EVENT, .on_answer = take_answer, .owner = &adding};
    if (!event_read_request(arguments, MSG_GET_EVENT, sender, &request, problem) ||
        !name_clean(arguments->operands[2], name, problem) || !name_drop_blanks(name, problem) ||
        (replacing && !name_clean(replacing, replaced, problem)))
        return COMMAND_MISUSED;
    adding.inviter.server = &request.address;
    adding.add = (Message){MSG_EVENT_ADD, .event_request = request.message.event_request};
    adding.add.event_request.name = name;
    adding.add.event_request.replaces = replacing ? replaced : NULL;
    bool done = request_run(&request, problem);
    buffer_free(&adding.inviter.lobby_url);
    message_free(&adding.page);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

static const OptionGroup SIGN_UP_OPTIONS = {
    "Options",
    (const Option[]){{"--name", "NAME", "your name, which this claims if it is free"}, {0}}};

const Command EVENT_SIGN_UP = {
    .name = "sign-up",
    .brief = "enter an event before it opens",
    .usage = {.synopsis = "mazerace event sign-up SERVER ID [--name NAME]",
              .summary =
                  "Enters you. Until the event opens, mazerace event withdraw takes you out again.",
              .operands = {"SERVER", "ID"},
              .groups = {&SIGN_UP_OPTIONS},
              .examples = "  mazerace event sign-up localhost 7k2m9xq4 --name Ann"},
    .run = sign_up,
};

static const OptionGroup ADD_OPTIONS = {
    "Options",
    (const Option[]){
        {"--replacing", "NAME", "an entrant who has not played, whose seed they take"},
        {"--reason", "TEXT", "goes into the published record"},
        {"--json", NULL, "print one JSON object"},
        {0},
    },
};

const Command EVENT_ADD = {
    .name = "add",
    .brief = "add or replace an entrant",
    .usage =
        {.synopsis = "mazerace event add SERVER ID NAME [--replacing NAME] --token-file F",
         .summary =
             "Enters a player, and prints their invitation. A bracket is drawn again; once it has\n"
             "begun, a newcomer can only replace someone.",
         .operands = {"SERVER", "ID", "NAME"},
         .groups = {&ADD_OPTIONS, &SENDER_FLAGS},
         .examples = "  mazerace event add localhost 7k2m9xq4 Eve --token-file admin.token"},
    .run = add,
};

const Command EVENT_WITHDRAW = {
    .name = "withdraw",
    .brief = "take an entrant, or yourself, out of an event",
    .usage =
        {.synopsis = "mazerace event withdraw SERVER ID [NAME] [--token-file F]",
         .summary =
             "Their results stay, and their opponents get walkovers. Until the event opens, a\n"
             "player can withdraw themselves, with no token.",
         .operands = {"SERVER", "ID", "[NAME]"},
         .groups = {&EVENT_REASON_FLAGS, &SENDER_FLAGS},
         .examples = "  mazerace event withdraw localhost 7k2m9xq4 Bob --token-file admin.token"},
    .run = withdraw,
};
