/* mazerace admin: the host's tools. */
#include "base/text.h"
#include "client/commands/request_flags.h"
#include "client/commands/table.h"
#include "protocol/room_code.h"

/* What an action's first word is about, and what the words after it are. */
typedef enum { ON_NOTHING, ON_NAME, ON_NAME_OR_ADDRESS, ON_ROOM, ON_RUN, ON_REPORT } Target;
typedef enum { NO_WORDS, TEXT_WORDS, REASON_WORDS, ROLE_WORD, NEW_NAME_WORD } Rest;

typedef struct {
    const char *name;
    MessageType type;
    Target target;
    Rest rest;
    bool can_expire;
} AdminAction;

static const AdminAction ACTIONS[] = {
    {"status", MSG_ADMIN_STATUS},
    {"rooms", MSG_ADMIN_ROOMS},
    {"players", MSG_ADMIN_PLAYERS},
    {"marks", MSG_ADMIN_MARKS},
    {"audit", MSG_ADMIN_AUDIT},
    {"announce", MSG_ADMIN_ANNOUNCE, ON_NOTHING, TEXT_WORDS},
    {"kick", MSG_ADMIN_KICK, ON_NAME, REASON_WORDS},
    {"mute", MSG_ADMIN_MUTE, ON_NAME, REASON_WORDS, true},
    {"unmute", MSG_ADMIN_UNMUTE, ON_NAME},
    {"ban", MSG_ADMIN_BAN, ON_NAME_OR_ADDRESS, REASON_WORDS, true},
    {"unban", MSG_ADMIN_UNBAN, ON_NAME_OR_ADDRESS},
    {"close-room", MSG_ADMIN_CLOSE_ROOM, ON_ROOM, REASON_WORDS},
    {"reset", MSG_ADMIN_RESET, ON_NAME},
    {"grant", MSG_ADMIN_GRANT, ON_NAME, ROLE_WORD, true},
    {"revoke", MSG_ADMIN_REVOKE, ON_NAME, ROLE_WORD},
    {"backup", MSG_ADMIN_BACKUP},
    {"review", MSG_ADMIN_REVIEW},
    {"strikes", MSG_ADMIN_STRIKES},
    {"approve", MSG_ADMIN_APPROVE, ON_RUN},
    {"approve-all", MSG_ADMIN_APPROVE_ALL, ON_NAME},
    {"dismiss", MSG_ADMIN_DISMISS, ON_REPORT, REASON_WORDS},
    {"strike", MSG_ADMIN_STRIKE, ON_RUN, REASON_WORDS},
    {"strike-all", MSG_ADMIN_STRIKE_ALL, ON_NAME, REASON_WORDS},
    {"restore", MSG_ADMIN_RESTORE, ON_RUN},
    {"restore-all", MSG_ADMIN_RESTORE_ALL, ON_NAME},
    {"rename", MSG_ADMIN_RENAME, ON_NAME, NEW_NAME_WORD},
};

typedef struct {
    Message message;
    char name[NAME_SIZE], new_name[NAME_SIZE];
    char address[48];
    RoomCode room;
    Token run;
    bool has_bad_run;       /* That fails as an unknown run does, and is no wrong usage. */
    Problem earlier_answer; /* to a ban that a strike follows */
    bool strikes_next;
    Buffer words;
    TableFormat format;
    json_t *rows;
} AdminCall;

static bool read_target(const AdminAction *action, const char *word, const Arguments *arguments,
                        AdminCall *call, Problem *problem) {
    static const char *const NEEDS[] = {[ON_NAME] = "a name",
                                        [ON_NAME_OR_ADDRESS] = "a name",
                                        [ON_ROOM] = "a room's code",
                                        [ON_RUN] = "a run's ID",
                                        [ON_REPORT] = "a report's number"};
    AdminRequest *order = &call->message.admin;
    const char *player = arguments_text(arguments, "--player");
    bool is_address = arguments_has(arguments, "--address");
    if (is_address && action->target != ON_NAME_OR_ADDRESS)
        return problem_set(problem, "--address goes with ban and unban");
    if (player && action->target != ON_RUN)
        return problem_set(problem, "--player goes with strike, restore and approve");
    call->strikes_next = arguments_has(arguments, "--strike");
    if (call->strikes_next && (action->type != MSG_ADMIN_BAN || is_address))
        return problem_set(problem, "--strike goes with the ban of a name");
    if (action->target == ON_NOTHING)
        return true;
    if (!word)
        return problem_set(problem, "%s needs %s", action->name, NEEDS[action->target]);
    if (action->target == ON_RUN) {
        order->run = call->run.text;
        order->name = player ? call->name : NULL;
        call->has_bad_run = !flags_read_run(word, &call->run, problem);
        return !call->has_bad_run && (!player || name_clean(player, call->name, problem));
    }
    order->report.set = action->target == ON_REPORT;
    if (order->report.set)
        return text_to_number(word, &order->report.value) ||
               problem_set(
                   problem,
                   "'%.40s' is no report's number: see admin review. To clear a flag, use approve",
                   word);
    if (action->target == ON_ROOM) {
        order->room = call->room.text;
        return room_code_parse(word, &call->room, problem);
    }
    *(is_address ? &order->address : &order->name) = is_address ? call->address : call->name;
    if (!is_address)
        return name_clean(word, call->name, problem);
    return address_limit_key(word, call->address, sizeof call->address) ||
           problem_set(problem, "'%.60s' is not an IP address: copy one from the list of players",
                       word);
}

static bool read_rest(const AdminAction *action, const char *const *words, AdminCall *call,
                      Problem *problem) {
    static const char *const ROLES[] = {"organiser", "admin", "moderator"};
    AdminRequest *order = &call->message.admin;
    if (*words && (action->rest == NO_WORDS || (action->rest >= ROLE_WORD && words[1])))
        return problem_set(problem, "unexpected '%s': put quotes around a name with spaces",
                           *words);
    if (action->rest == NEW_NAME_WORD) {
        order->new_name = call->new_name;
        return *words ? name_clean(*words, call->new_name, problem)
                      : problem_set(problem, "%s needs the old name and a new one", action->name);
    }
    for (; *words; words++)
        buffer_printf(&call->words, "%s%s", call->words.length ? " " : "", *words);
    if (call->words.length == 0)
        return action->rest != TEXT_WORDS || problem_set(problem, "%s needs a text", action->name);
    *(action->rest == ROLE_WORD ? &order->role : &order->text) = buffer_text(&call->words);
    if (action->rest == ROLE_WORD)
        return TEXT_CHOOSE("role", order->role, ROLES, problem) >= 0;
    return flags_check_text(order->text, problem);
}

static bool read_order(const Arguments *arguments, AdminCall *call, Problem *problem) {
    int index = TEXT_CHOOSE("action", arguments->operands[1], ACTIONS, problem);
    if (index < 0)
        return false;
    const AdminAction *action = &ACTIONS[index];
    const char *const *words = arguments->operands + 2;
    const char *span = arguments_text(arguments, "--for");
    call->message = (Message){action->type, .admin = {.seconds.set = span != NULL}};
    if (span && !action->can_expire)
        return problem_set(problem, "--for goes with mute, ban and grant");
    const char *reason = arguments_text(arguments, "--reason");
    const char *const *rest = words + (action->target != ON_NOTHING && words[0]);
    if (reason && action->rest != REASON_WORDS)
        return problem_set(
            problem,
            "--reason goes with kick, mute, ban, close-room, strike, strike-all and dismiss");
    if (reason && *rest)
        return problem_set(problem, "unexpected '%s': put quotes around a name with spaces", *rest);
    call->message.admin.exact = (Optional){reason != NULL, true};
    return (!span || flags_read_span(span, &call->message.admin.seconds.value, problem)) &&
           read_target(action, words[0], arguments, call, problem) &&
           read_rest(action, reason ? (const char *const[]){reason, NULL} : rest, call, problem);
}

static const char *key_of(const Report *report, uint32_t column) {
    return report->columns[column].text ? report->columns[column].text : "";
}

static void add_rows(json_t *rows, const Report *report) {
    for (uint32_t i = 0; report->columns_count > 0 && i < report->cells_count; i++) {
        const ReportCell *cell = &report->cells[i];
        if (i % report->columns_count == 0)
            json_array_append_new(rows, json_object());
        json_object_set_new(json_array_get(rows, json_array_size(rows) - 1),
                            key_of(report, i % report->columns_count),
                            cell->text ? json_string(cell->text) : json_optional(cell->number));
    }
}

/* A cluster's status has a row for each server, the one that was asked first. */
static bool is_of_cluster(const AdminCall *call) {
    return call->message.type == MSG_ADMIN_STATUS &&
           json_object_get(json_array_get(call->rows, 0), "address");
}

/* The status, and what an order brings back, are one object rather than a list. */
static void print_single(const AdminCall *call, const Report *report) {
    json_t *object =
        json_array_size(call->rows) ? json_incref(json_array_get(call->rows, 0)) : json_object();
    const char *earlier = call->earlier_answer.text;
    if (report->text)
        json_object_set_new(object, "message",
                            json_sprintf("%s%s%s", earlier, *earlier ? " " : "", report->text));
    if (is_of_cluster(call)) {
        json_t *own = json_copy(object);
        json_object_set(own, "servers", call->rows);
        json_decref(object);
        object = own;
    }
    if (call->format == FORMAT_JSON)
        json_print(object);
    else if (report->text)
        puts(json_string_value(json_object_get(object, "message")));
    for (uint32_t i = 0; call->format != FORMAT_JSON && !report->text &&
                         i < min_u32(report->columns_count, report->cells_count);
         i++) {
        if (report->cells[i].text)
            printf("%-12s %s\n", key_of(report, i), report->cells[i].text);
        else
            printf("%-12s %u\n", key_of(report, i), report->cells[i].number.value);
    }
    json_decref(object);
}

static void print_servers(const AdminCall *call) {
    static const Column COLUMNS[] = {{"address", "address"},
                                     {"version", "version"},
                                     {"uptime_s", "uptime_s", true},
                                     {"silent_ms", "silent_ms", true},
                                     {"players", "players", true},
                                     {"rooms", "rooms", true},
                                     {"races", "races", true},
                                     {"open_events", "open_events", true},
                                     {"store_queue", "store_queue", true},
                                     {"warnings", "warnings"},
                                     {0}};
    table_print(COLUMNS, call->rows, call->format);
}

static void print_table(const AdminCall *call, const Report *report) {
    Column columns[REPORT_MAX_COLUMNS + 1] = {0};
    for (uint32_t i = 0; i < report->columns_count; i++)
        columns[i] = (Column){key_of(report, i), key_of(report, i),
                              i < report->cells_count && report->cells[i].number.set};
    table_print(columns, call->rows, call->format);
    if (call->format == FORMAT_TABLE && json_array_size(call->rows) == 0)
        puts("There are none.");
}

/* A line of a table could not hold the entry's sentences. */
static void print_review_entry(const json_t *row) {
    static const Column COLUMNS[] = {{"report"}, {"name"}, {"time"}, {"board"}, {"run"}, {0}};
    const char *by = json_string_value(json_object_get(row, "by"));
    const char *why = json_string_value(json_object_get(row, "why"));
    long long others = json_integer_value(json_object_get(row, "runs")) - 1;
    Buffer cell = {0};
    fputs(column_text(&(Column){"kind"}, row, &cell), stdout);
    for (const Column *column = COLUMNS; column->key; column++)
        if (*column_text(column, row, &cell))
            printf("%s%s", column == COLUMNS ? " " : "  ", column_text(column, row, &cell));
    buffer_free(&cell);
    printf("\n    %s%s%s\n", by ? by : "", by ? ": " : "", why ? why : "no reason was given");
    if (others > 0)
        printf("    They have %lld more flagged on this board.\n", others);
}

static void print_review(const json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        fputs(i ? "\n" : "", stdout);
        print_review_entry(json_array_get(rows, i));
    }
    if (json_array_size(rows) == 0)
        puts("Nothing is waiting.");
}

/* Returns whether there was such a request to send. */
static bool follow_ban_with_strike(AdminCall *call, Client *client, const Report *report) {
    if (!call->strikes_next)
        return false;
    call->strikes_next = false;
    problem_set(&call->earlier_answer, "%s", report->text ? report->text : "");
    call->message.type = MSG_ADMIN_STRIKE_ALL;
    request_follow_up(client, &call->message);
    return true;
}

static bool take_report(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    AdminCall *call = owner;
    const Report *report = &answer->report;
    AdminRequest *order = &call->message.admin;
    if (follow_ban_with_strike(call, client, report))
        return true;
    add_rows(call->rows, report);
    order->offset.set = true;
    if (report->next.set && report->cells_count > 0 &&
        paging_continues(&(Paging){.all = true}, &order->offset.value, REPORT_MAX_ROWS, UINT32_MAX))
        request_follow_up(client, &call->message);
    else if (is_of_cluster(call) && call->format == FORMAT_TABLE)
        print_servers(call);
    else if (report->text ||
             (call->message.type == MSG_ADMIN_STATUS && !table_is_csv(call->format)))
        print_single(call, report);
    else if (call->message.type == MSG_ADMIN_REVIEW && call->format == FORMAT_TABLE)
        print_review(call->rows);
    else
        print_table(call, report);
    return true;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    char sender[NAME_SIZE];
    AdminCall call = {.rows = json_array()};
    Request request = {.answer = MSG_REPORT, .on_answer = take_report, .owner = &call};
    CommandStatus status = COMMAND_MISUSED;
    if (flags_read_request_server(arguments, &request, problem) &&
        read_order(arguments, &call, problem) &&
        table_read_format(arguments, &call.format, problem) &&
        flags_read_sender(arguments, sender, &request, problem)) {
        request.message = call.message;
        status = request_run(&request, problem) ? COMMAND_DONE : COMMAND_FAILED;
        if (status == COMMAND_FAILED && call.earlier_answer.text[0])
            problem_set(problem, "%s But %s", call.earlier_answer.text, problem->text);
    }
    json_decref(call.rows);
    buffer_free(&call.words);
    return call.has_bad_run ? COMMAND_FAILED : status;
}

static const OptionGroup OPTIONS = {
    "Options",
    (const Option[]){
        {"--for", "SPAN", "how long a mute, ban or role lasts, like 30m or 7d (for ever)"},
        {"--reason", "TEXT", "the reason, when it could be read as part of the name"},
        {"--player", "NAME", "the one racer to strike, restore or approve (everyone in the run)"},
        {"--strike", NULL, "with ban: strike all of the name's runs too"},
        {"--address", NULL, "ban or unban an IP address, given in the place of the name"},
        {0},
    },
};

const Command ADMIN_COMMAND = {
    .name = "admin",
    .brief = "the host's tools",
    .usage =
        {.synopsis = "mazerace admin SERVER --token-file F ACTION...",
         .summary =
             "Looks after a running server. Whatever changes something is in the audit log.\n\n"
             "Actions:\n"
             "  status, rooms, players      what is going on\n"
             "  marks, audit                bans, mutes and roles; who did what\n"
             "  announce TEXT               tells everyone\n"
             "  kick NAME [REASON]          disconnects a player, who can come back\n"
             "  mute NAME [REASON]          stops their chat; unmute NAME undoes it\n"
             "  ban NAME [REASON]           keeps them out; unban NAME undoes it\n"
             "  close-room CODE [REASON]    sends a room's members to the lobby\n"
             "  reset NAME                  gives a lost identity a one-time code\n"
             "  grant NAME [ROLE]           organiser (the default), moderator or admin\n"
             "  revoke NAME [ROLE]          takes the role away\n"
             "  backup                      copies the database, into its backups folder\n\n"
             "Actions that a moderator may use too:\n"
             "  review, strikes             flagged runs and reports; what is struck\n"
             "  approve RUN                 clears its flags; so does approve-all NAME\n"
             "  dismiss NUMBER [REASON]     closes a report\n"
             "  strike RUN [REASON]         unranks it; restore RUN undoes it\n"
             "  strike-all NAME [REASON]    all theirs; restore-all NAME undoes it\n"
             "  rename OLD NEW              changes a name everywhere",
         .operands = {"SERVER", "ACTION", "[WORD...]"},
         .groups = {&SENDER_FLAGS, &OPTIONS, &FORMAT_FLAGS},
         .examples = "  mazerace admin localhost --token-file admin.token ban Ann spam --for 7d"},
    .run = run,
};
