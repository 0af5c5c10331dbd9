/* The routes that are one question, and a window on the list in its answer. */
#include "base/name.h"
#include "protocol/fields.h"
#include "protocol/json/json.h"
#include "server/web/api/exchange.h"

/* Returns the offset. */
static uint32_t read_window(Exchange *exchange, Parameters *parameters) {
    exchange->window = parameters_window(parameters);
    return exchange->window.offset;
}

void begin_rooms(Exchange *exchange, Parameters *parameters) {
    ListRooms wanted = {read_window(exchange, parameters)};
    exchange_plan(exchange, (Message){MSG_LIST, .list = wanted}, MSG_ROOMS);
}

void begin_boards(Exchange *exchange, Parameters *parameters) {
    GetBoards wanted = {read_window(exchange, parameters)};
    exchange_plan(exchange, (Message){MSG_GET_BOARDS, .get_boards = wanted}, MSG_BOARDS);
}

void begin_board(Exchange *exchange, Parameters *parameters) {
    GetBoard wanted = {.offset = read_window(exchange, parameters)};
    wanted.limit = exchange->window.limit;
    wanted.board.preset = parameters_text(parameters, "preset", WORD_BYTES);
    wanted.board.id = parameters_text(parameters, "id", WORD_BYTES);
    wanted.board.day = parameters_text(parameters, "day", WORD_BYTES);
    wanted.board.mode = parameters_text(parameters, "mode", WORD_BYTES);
    wanted.board.step_ms = parameters_number(parameters, "step_ms");
    wanted.board.fog = parameters_number(parameters, "fog");
    wanted.board.lag_allowance_ms = parameters_number(parameters, "lag_allowance_ms");
    wanted.board.bots = parameters_flag(parameters, "bots");
    wanted.name = parameters_text(parameters, "name", NAME_MAX_BYTES);
    exchange_plan(exchange, (Message){MSG_GET_BOARD, .get_board = wanted}, MSG_BOARD);
}

void begin_history(Exchange *exchange, Parameters *parameters) {
    GetHistory wanted = {.offset = read_window(exchange, parameters)};
    wanted.limit = exchange->window.limit;
    wanted.name = parameters_text(parameters, "name", NAME_MAX_BYTES);
    wanted.bests = parameters_flag(parameters, "bests");
    if (!wanted.name && !parameters->problem.text[0])
        problem_set(&parameters->problem, "say whose history, as in ?name=Ann");
    exchange_plan(exchange, (Message){MSG_GET_HISTORY, .get_history = wanted}, MSG_HISTORY);
}

void begin_events(Exchange *exchange, Parameters *parameters) {
    ListRooms wanted = {read_window(exchange, parameters)};
    exchange_plan(exchange, (Message){MSG_GET_EVENTS, .list = wanted}, MSG_EVENTS);
}

void begin_event(Exchange *exchange, Parameters *parameters) {
    EventRequest wanted = {exchange->id, .offset = some(read_window(exchange, parameters))};
    exchange_plan(exchange, (Message){MSG_GET_EVENT, .about = wanted}, MSG_EVENT);
}

void begin_event_runs(Exchange *exchange, Parameters *parameters) {
    EventRequest wanted = {exchange->id, .offset = some(read_window(exchange, parameters))};
    wanted.name = parameters_text(parameters, "name", NAME_MAX_BYTES);
    exchange_plan(exchange, (Message){MSG_GET_EVENT_RUNS, .about = wanted}, MSG_EVENT_RUNS);
}

/* The list in an answer. */
typedef struct {
    const char *key;
    uint32_t *count;
    Optional total;
    bool has_more; /* where there is no total */
} Listing;

static Listing listing_in(Message *answer) {
    switch (answer->type) {
    case MSG_ROOMS:
        return (Listing){"rooms", &answer->rooms.rooms_count, some(answer->rooms.total)};
    case MSG_BOARDS:
        return (Listing){"boards", &answer->boards.boards_count, .has_more = answer->boards.more};
    case MSG_BOARD:
        return (Listing){"rows", &answer->board.rows_count, some(answer->board.total)};
    case MSG_HISTORY:
        return (Listing){"rows", &answer->history.rows_count, some(answer->history.total)};
    case MSG_EVENTS:
        return (Listing){"events", &answer->events.events_count, some(answer->events.total)};
    case MSG_EVENT:
        return (Listing){"standings", &answer->event.standings_count,
                         some(answer->event.summary.entrants)};
    default:
        return (Listing){"runs", &answer->event_runs.runs_count, some(answer->event_runs.total)};
    }
}

/* They would say that a web spectator cannot play, which tells nothing of the event. */
static void drop_what_is_about_the_asker(json_t *summary) {
    static const char *const KEYS[] = {"entered", "can_play",      "why_not",
                                       "stage",   "attempts_left", "place"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        json_object_del(summary, KEYS[i]);
}

/* Cuts the list to the window, and sets the headers that go with that. */
static json_t *describe_page(Exchange *exchange, Message *answer) {
    Listing listing = listing_in(answer);
    Window window = exchange->window;
    uint32_t next = window.offset + window.limit;
    if (listing.has_more || *listing.count > window.limit || next < listing.total.value)
        buffer_printf(&exchange->response.link, "<?%soffset=%u&limit=%u>; rel=\"next\"",
                      buffer_text(&exchange->query), next, window.limit);
    exchange->response.total = listing.total;
    *listing.count = min_u32(*listing.count, window.limit);

    json_t *page = record_to_json(MESSAGE_SCHEMAS[answer->type].body,
                                  (const char *)answer + MESSAGE_BODY_OFFSET);
    for (uint32_t i = 0; answer->type == MSG_EVENTS && i < *listing.count; i++)
        drop_what_is_about_the_asker(json_array_get(json_object_get(page, listing.key), i));
    if (answer->type == MSG_EVENT) {
        drop_what_is_about_the_asker(json_object_get(page, "summary"));
        json_object_del(page, "own");
    }
    return page;
}

void give_page(Exchange *exchange, Message *answer) {
    response_give_json(&exchange->response, describe_page(exchange, answer));
}

void give_list(Exchange *exchange, Message *answer) {
    json_t *page = describe_page(exchange, answer);
    response_give_json(&exchange->response,
                       json_incref(json_object_get(page, listing_in(answer).key)));
    json_decref(page);
}
