/* mazerace event season: the league table of the events that name one season. */
#include <string.h>

#include "client/commands/event/event.h"
#include "protocol/json/json.h"

static void add_event_column(Column *column, uint32_t nth, Pool *pool, json_t *rows) {
    char key[24], heading[16];
    snprintf(key, sizeof key, "event_%u", nth + 1);
    snprintf(heading, sizeof heading, "[%u]", nth + 1);
    *column = (Column){pool_text(pool, key), pool_text(pool, heading), true};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_t *points =
            json_object_get(json_array_get(json_object_get(row, "results"), nth), "points");
        if (points)
            json_object_set(row, key, points);
    }
}

static void print_rows(const SeasonPage *page, json_t *rows, TableFormat format) {
    enum { FIXED = 5 };
    Column columns[FIXED + MAX_SEASON_EVENTS + 1] = {{"place", "#", true},
                                                     {"name", "Name"},
                                                     {"points", "Points", true},
                                                     {"wins", "Wins", true},
                                                     {"events", "Events", true}};
    Pool pool = {0};
    for (uint32_t i = 0; i < page->events_count; i++)
        add_event_column(&columns[FIXED + i], i, &pool, rows);
    table_print(columns, rows, format);
    pool_free(&pool);
}

static void print_for_people(const SeasonPage *page, json_t *rows) {
    static const Column COLUMNS[] = {
        {"number", "No."},  {"name", "Event"}, {"opens", "Opens (UTC)"},
        {"state", "State"}, {"id", "ID"},      {0}};
    printf("Season %s\n\n", page->name);
    json_t *events = json_array();
    for (uint32_t i = 0; i < page->events_count; i++) {
        const SeasonEvent *event = &page->events[i];
        json_array_append_new(events, json_pack("{so ss ss ss ss}", "number",
                                                json_sprintf("[%u]", i + 1), "name", event->name,
                                                "opens", date_minute(event->opens).text, "state",
                                                EVENT_STATE_NAMES[event->state], "id", event->id));
    }
    table_print(COLUMNS, events, FORMAT_TABLE);
    json_decref(events);
    putchar('\n');
    if (page->total == 0)
        puts("Nobody has points yet.");
    print_rows(page, rows, FORMAT_TABLE);
    printf("\nRule: %s.\n", page->rule);
}

static void print_for_programs(const SeasonPage *page, json_t *whole, json_t *rows) {
    json_t *events = json_object_get(whole, "events");
    for (uint32_t i = 0; i < page->events_count; i++)
        json_object_set_new(json_array_get(events, i), "opens",
                            json_date(some(page->events[i].opens)));
    json_t *report = json_pack("{ss ss sO sO}", "name", page->name, "rule", page->rule, "events",
                               events, "standings", rows);
    json_print(report);
    json_decref(report);
}

static bool take_page(void *owner, Client *client, Message *answer, Problem *problem) {
    (void)problem;
    PagedTable *table = owner;
    const SeasonPage *page = &answer->season;
    json_t *whole = record_to_json(MESSAGE_SCHEMAS[MSG_SEASON].body, page);
    json_t *rows = json_object_get(whole, "rows");
    for (uint32_t i = 0; i < page->rows_count; i++)
        json_object_set_new(
            json_array_get(rows, i), "own",
            json_boolean(page->own && strcmp(page->own->name, page->rows[i].name) == 0));
    json_array_extend(table->rows, rows);
    if (paging_continues(&table->paging, &table->message.get_season.offset, page->rows_count,
                         page->total))
        request_follow_up(client, &table->message);
    else if (table->format == FORMAT_JSON)
        print_for_programs(page, whole, table->rows);
    else if (table_is_csv(table->format))
        print_rows(page, table->rows, table->format);
    else
        print_for_people(page, table->rows);
    json_decref(whole);
    return true;
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    const char *season = arguments->operands[1];
    char sender[NAME_SIZE];
    PagedTable table = {.paging.all = true, .message = {MSG_GET_SEASON, .get_season = {season}}};
    Request request = {.answer = MSG_SEASON, .on_answer = take_page};
    if (!flags_read_request_server(arguments, &request, problem) ||
        !flags_read_sender(arguments, sender, &request, problem) ||
        !table_read_format(arguments, &table.format, problem) ||
        !season_check_name(season, problem))
        return COMMAND_MISUSED;
    return paged_table_fetch(&table, &request, problem);
}

const Command EVENT_SEASON = {
    .name = "season",
    .brief = "show a season's league table",
    .usage = {.synopsis = "mazerace event season SERVER NAME [--format table|json|csv]",
              .summary = "Adds up the closed events whose files say season = NAME. mazerace event\n"
                         "list shows each event's season.",
              .operands = {"SERVER", "NAME"},
              .groups = {&FORMAT_FLAGS, &SENDER_FLAGS},
              .examples = "  mazerace event season localhost 'Spring 2027'"},
    .run = run,
};
