/* mazerace event bundle and verify: downloading a closed event's record, and checking it offline.
 */
#include <string.h>
#include <strings.h>

#include "client/commands/event/event.h"
#include "client/commands/meter.h"
#include "client/commands/output.h"
#include "files/files.h"
#include "protocol/json/bundle.h"
#include "protocol/json/event_download.h"

static bool take_answer(void *owner, Client *client, Message *answer, Problem *problem) {
    EventDownload *download = owner;
    if (!event_download_take(download, answer, problem))
        return false;
    if (download->log.length > BUNDLE_MAX_BYTES / 2)
        return problem_set(problem, "the server's log of the event is over 512 MiB");
    if (!download->is_complete)
        request_follow_up_for(client, &download->request, download->awaited);
    return true;
}

static CommandStatus bundle(const Arguments *arguments, Problem *problem) {
    char sender[NAME_SIZE];
    EventDownload download = {.with_log = true};
    Request request = {.answer = MSG_EVENT, .on_answer = take_answer, .owner = &download};
    if (!event_read_request(arguments, MSG_GET_EVENT, sender, &request, problem))
        return COMMAND_MISUSED;
    request.message.event_request.as_logged = some(true);
    download.request = request.message;
    const char *path = arguments_text(arguments, "--output");
    char usual[64];
    snprintf(usual, sizeof usual, "event-%.8s.json", arguments->operands[1]);
    Buffer file = {0};
    bool done = request_run(&request, problem) &&
                event_download_write_bundle(&download, &file, problem) &&
                output_write(path ? path : usual, &file, problem);
    if (done && !path)
        printf("Wrote %s. Check it with: mazerace event verify %s\n", usual, usual);
    event_download_free(&download);
    buffer_free(&file);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

static json_t *read_bundle(const char *path, Problem *problem) {
    Buffer text = {0};
    json_error_t error;
    bool was_read = files_read_text(path, BUNDLE_MAX_BYTES, &text, problem);
    json_t *whole =
        was_read ? json_loads(buffer_text(&text), JSON_REJECT_DUPLICATES, &error) : NULL;
    if (was_read && !whole)
        problem_set(problem, "%s is cut short, or is not JSON: line %d: %s", path, error.line,
                    error.text);
    buffer_free(&text);
    return whole;
}

static void print_verified(json_t *whole, const BundleTally *tally, bool was_pinned) {
    static const Column COLUMNS[] = {{"place", "#", true},       {"name", "Name"},
                                     {"points", "Points", true}, {"finishes", "Finishes", true},
                                     {"total", "Total", true},   {0}};
    printf("Verified: %s\n\n",
           json_string_value(json_object_get(json_object_get(whole, "settings"), "name")));
    printf("  The commitment is that of the secret: %s\n",
           json_string_value(json_object_get(whole, "commitment")));
    printf("  Mazes that derive from the secret: %u\n", tally->mazes);
    printf("  Replays that are legal and give their times: %u\n", tally->replays);
    printf("  Games cut short by a server stop: %u. Runs disqualified: %u\n", tally->interrupted,
           tally->disqualified);
    printf("  The standings follow from them.\n\n");
    json_t *rows = json_object_get(whole, "standings");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *total = json_object_get(json_array_get(rows, i), "total_ms");
        json_object_set_new(
            json_array_get(rows, i), "total",
            json_duration((Optional){total != NULL, (uint32_t)json_integer_value(total)}));
    }
    table_print(COLUMNS, rows, FORMAT_TABLE);
    if (!was_pinned)
        puts("\nCompare the commitment with the one published before the event, or give "
             "--commitment.");
}

/* So that a slip in copying it does not look like a forged bundle. */
static bool check_commitment(const char *text, Problem *problem) {
    enum { DIGITS = 2 * DIGEST_BYTES };
    return (strspn(text, "0123456789abcdefABCDEF") == DIGITS && text[DIGITS] == '\0') ||
           problem_set(problem, "--commitment has %d hexadecimal digits: copy all of it", DIGITS);
}

static CommandStatus verify(const Arguments *arguments, Problem *problem) {
    const char *path = arguments->operands[0], *pinned = arguments_text(arguments, "--commitment");
    if (pinned && !check_commitment(pinned, problem))
        return COMMAND_MISUSED;
    json_t *whole = read_bundle(path, problem);
    if (!whole)
        return COMMAND_FAILED;
    Meter meter;
    BundleTally tally;
    bool good = bundle_verify(whole, meter_start(&meter), &tally, problem);
    meter_clear(&meter);
    if (good && pinned &&
        strcasecmp(pinned, json_string_value(json_object_get(whole, "commitment"))) != 0)
        good = problem_set(problem, "its commitment is not the one that you gave");
    if (good)
        print_verified(whole, &tally, pinned != NULL);
    else
        problem_set(problem, "%.80s does not verify: %s", path, problem->text);
    json_decref(whole);
    return good ? COMMAND_DONE : COMMAND_FAILED;
}

static const OptionGroup BUNDLE_OPTIONS = {
    "Options",
    (const Option[]){{"--output", "FILE", "where to write it (event-ID.json)", "-o"}, {0}}};

const Command EVENT_BUNDLE = {
    .name = "bundle",
    .brief = "download a closed event's whole record",
    .usage = {.synopsis = "mazerace event bundle SERVER ID [-o FILE]",
              .summary =
                  "Writes the settings, the secret, the log with every replay, and the standings\n"
                  "as one JSON file. Anyone may.",
              .operands = {"SERVER", "ID"},
              .groups = {&BUNDLE_OPTIONS},
              .unlisted = &SENDER_FLAGS,
              .examples = "  mazerace event bundle localhost 7k2m9xq4 -o sprint.json"},
    .run = bundle,
};

static const OptionGroup VERIFY_OPTIONS = {
    "Options",
    (const Option[]){{"--commitment", "HEX", "the one that was published before the event"}, {0}}};

const Command EVENT_VERIFY = {
    .name = "verify",
    .brief = "check such a record offline",
    .usage = {.synopsis = "mazerace event verify FILE [--commitment HEX]",
              .summary =
                  "Checks the commitment, the mazes, every replay and the standings, or names the\n"
                  "first thing that is wrong.",
              .operands = {"FILE"},
              .groups = {&VERIFY_OPTIONS},
              .examples = "  mazerace event verify sprint.json"},
    .run = verify,
};
