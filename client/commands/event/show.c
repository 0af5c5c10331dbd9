/* mazerace event show: one event's standings, with its heats or its matches. */
#include "client/commands/event/event.h"
#include "client/core/event_words.h"
#include "protocol/json/event_download.h"
#include "protocol/json/json.h"

typedef struct {
    TableFormat format;
    EventDownload download;
} Showing;

static void print_standings(const EventDownload *download, json_t *rows, TableFormat format) {
    Pool pool = {0};
    table_print(event_download_columns(download, rows, &pool), rows, format);
    pool_free(&pool);
}

static json_t *describe_side(const MatchInfo *match, uint32_t index) {
    MatchSide side = event_side(match, index);
    if (!side.name)
        return json_string(side.bye.value ? "(bye)" : "?");
    return json_sprintf("%s (%u)", side.name, side.seed.value);
}

static json_t *describe_outcome(const MatchInfo *match) {
    if (match->winner.set && match->winner.value < match->sides_count &&
        match->sides[match->winner.value].name)
        return json_sprintf("%s%s", match->sides[match->winner.value].name,
                            match->walkover ? ", by walkover" : "");
    if (match->due.set)
        return json_sprintf("to play by %s UTC", date_minute(match->due.value).text);
    return json_string(match->live ? "being played" : "");
}

static void print_matches(const EventPage *page) {
    static const Column COLUMNS[] = {{"title", "Match"},
                                     {"one", "Player (seed)"},
                                     {"score", "Games"},
                                     {"other", "Player (seed)"},
                                     {"outcome", "Winner"},
                                     {"note", "Note"},
                                     {0}};
    json_t *rows = json_array();
    for (const MatchInfo *match = page->matches; match < page->matches + page->matches_count;
         match++) {
        if (event_match_is_empty(match))
            continue;
        bool has_both = match->sides_count == 2 && match->sides[0].name && match->sides[1].name;
        json_array_append_new(
            rows,
            json_pack("{ss ss* so so so so}", "title", match->title, "note", match->note, "one",
                      describe_side(match, 0), "other", describe_side(match, 1), "outcome",
                      describe_outcome(match), "score",
                      has_both ? json_sprintf("%u - %u", match->sides[0].wins, match->sides[1].wins)
                               : json_null()));
    }
    if (page->matches_count > 0)
        putchar('\n');
    table_print(COLUMNS, rows, FORMAT_TABLE);
    json_decref(rows);
}

static void print_changes(const EventPage *page) {
    if (page->changes_count > 0)
        puts("\nThe latest changes and rulings:");
    for (uint32_t i = page->changes_count; i-- > 0;)
        printf("  %s UTC  %s (%s)\n", date_minute(page->changes[i].date).text,
               page->changes[i].text, page->changes[i].by);
}

static void print_for_people(const EventDownload *download, json_t *rows, Date now) {
    const EventPage *page = event_download_page(download);
    event_print_plan(&page->plan, page->summary.closes);
    printf("Order    %s\nState    %s\n", event_format(page->plan.format)->tie_break,
           event_time_words(&page->summary, now).text);
    if (page->summary.state == EVENT_CLOSED)
        printf("Result   %s\n", event_outcome_words(&page->summary).text);
    for (uint32_t i = 0; i < page->heats_count; i++)
        printf("Heat %-3u %s UTC%s\n", i + 1, date_minute(page->heats[i].starts).text,
               page->heats[i].over ? ", over" : "");
    printf("\nID          %s\nCommitment  %s\n", page->summary.id, page->commitment);
    printf("Secret      %s\n\n", page->secret ? page->secret : "revealed at the close");
    if (page->summary.entrants == 0)
        puts("Nobody has entered yet.");
    print_standings(download, rows, FORMAT_TABLE);
    print_matches(page);
    print_changes(page);
}

static void print_for_programs(const EventPage *page, json_t *rows) {
    const EventSummary *summary = &page->summary;
    json_t *whole = record_to_json(MESSAGE_SCHEMAS[MSG_EVENT].body, page);
    json_t *report = json_pack(
        "{ss ss ss ss so so ss ss* sb sO sO sO sO sO*}", "id", summary->id, "name", summary->name,
        "format", EVENT_FORMAT_NAMES[summary->format], "state", EVENT_STATE_NAMES[summary->state],
        "opens", json_date(some(summary->opens)), "closes", json_date(summary->closes),
        "commitment", page->commitment, "secret", page->secret, "hidden", page->hidden, "settings",
        json_object_get(whole, "plan"), "standings", rows, "heats", json_object_get(whole, "heats"),
        "matches", json_object_get(whole, "matches"), "sections",
        json_object_get(whole, "sections"));
    json_t *changes = json_object_get(whole, "changes");
    json_object_set_new(report, "changes", changes ? json_incref(changes) : json_array());
    json_print(report);
    json_decref(report);
    json_decref(whole);
}

static bool take_page(void *owner, Client *client, Message *answer, Problem *problem) {
    Showing *showing = owner;
    EventDownload *download = &showing->download;
    if (!event_download_take(download, answer, problem))
        return false;
    if (!download->is_complete) {
        request_follow_up(client, &download->request);
        return true;
    }
    json_t *rows = event_download_standings(download);
    if (showing->format == FORMAT_JSON)
        print_for_programs(event_download_page(download), rows);
    else if (table_is_csv(showing->format))
        print_standings(download, rows, showing->format);
    else
        print_for_people(download, rows, client_date(client));
    json_decref(rows);
    return true;
}

static CommandStatus show(const Arguments *arguments, Problem *problem) {
    char sender[NAME_SIZE];
    Showing showing = {0};
    Request request = {.answer = MSG_EVENT, .on_answer = take_page, .owner = &showing};
    if (!event_read_request(arguments, MSG_GET_EVENT, sender, &request, problem) ||
        !table_read_format(arguments, &showing.format, problem))
        return COMMAND_MISUSED;
    showing.download.request = request.message;
    bool done = request_run(&request, problem);
    event_download_free(&showing.download);
    return done ? COMMAND_DONE : COMMAND_FAILED;
}

const Command EVENT_SHOW = {
    .name = "show",
    .brief = "show an event's standings, or export them",
    .usage =
        {.synopsis = "mazerace event show SERVER ID [--format table|json|csv]",
         .summary =
             "Shows the settings, the commitment and the standings; after the close, the secret.\n"
             "Its organiser also sees times that are hidden.",
         .operands = {"SERVER", "ID"},
         .groups = {&FORMAT_FLAGS, &SENDER_FLAGS},
         .examples = "  mazerace event show localhost 7k2m9xq4 --format csv > results.csv"},
    .run = show,
};
