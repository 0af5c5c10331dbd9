/* The routes that send one query, and return a page of the list in its reply. */
#include "base/name.h"
#include "protocol/fields.h"
#include "protocol/json/json.h"
#include "server/web/api/call.h"

/* Returns the offset. */
static uint32_t read_paging(ApiCall *call, Parameters *parameters) {
    call->paging = parameters_paging(parameters);
    return call->paging.offset;
}

void begin_rooms(ApiCall *call, Parameters *parameters) {
    ListRooms wanted = {read_paging(call, parameters)};
    api_call_set_query(call, (Message){MSG_LIST, .list = wanted}, MSG_ROOMS);
}

void respond_recent(ApiCall *call, Message *reply) {
    json_t *recent = record_to_json(MESSAGE_SCHEMAS[MSG_RECENT].body, &reply->recent);
    response_set_json(&call->response, json_incref(json_object_get(recent, "games")));
    json_decref(recent);
}

void begin_recent(ApiCall *call, Parameters *parameters) {
    (void)parameters;
    api_call_set_query(call, (Message){MSG_GET_RECENT}, MSG_RECENT);
}

void begin_boards(ApiCall *call, Parameters *parameters) {
    GetBoards wanted = {read_paging(call, parameters)};
    wanted.averages = some(parameters_flag(parameters, "averages"));
    api_call_set_query(call, (Message){MSG_GET_BOARDS, .get_boards = wanted}, MSG_BOARDS);
}

void begin_board(ApiCall *call, Parameters *parameters) {
    GetBoard wanted = {.offset = read_paging(call, parameters)};
    wanted.limit = call->paging.limit;
    wanted.board.preset = parameters_text(parameters, "preset", WORD_BYTES);
    wanted.board.id = parameters_text(parameters, "id", WORD_BYTES);
    wanted.board.day = parameters_text(parameters, "day", WORD_BYTES);
    wanted.board.mode = parameters_text(parameters, "mode", WORD_BYTES);
    wanted.board.step_ms = parameters_number(parameters, "step_ms");
    wanted.board.fog = parameters_number(parameters, "fog");
    wanted.board.lag_allowance_ms = parameters_number(parameters, "lag_allowance_ms");
    wanted.board.bots = parameters_flag(parameters, "bots");
    wanted.board.average = some(parameters_flag(parameters, "average"));
    wanted.name = parameters_text(parameters, "name", NAME_MAX_BYTES);
    api_call_set_query(call, (Message){MSG_GET_BOARD, .get_board = wanted}, MSG_BOARD);
}

void begin_history(ApiCall *call, Parameters *parameters) {
    GetHistory wanted = {.offset = read_paging(call, parameters)};
    wanted.limit = call->paging.limit;
    wanted.name = parameters_text(parameters, "name", NAME_MAX_BYTES);
    wanted.bests = parameters_flag(parameters, "bests");
    wanted.averages = some(parameters_flag(parameters, "averages"));
    wanted.fold = some(parameters_flag(parameters, "fold"));
    wanted.events = some(parameters_flag_or(parameters, "events", true));
    if (!wanted.name)
        response_refuse(&call->response, 400, "bad_parameter",
                        "say whose history, as in ?name=Ann");
    api_call_set_query(call, (Message){MSG_GET_HISTORY, .get_history = wanted}, MSG_HISTORY);
}

void begin_stats(ApiCall *call, Parameters *parameters) {
    GetStats wanted = {parameters_text(parameters, "name", NAME_MAX_BYTES)};
    wanted.preset = parameters_text(parameters, "preset", WORD_BYTES);
    if (!wanted.name)
        response_refuse(&call->response, 400, "bad_parameter",
                        "say whose statistics, as in ?name=Ann");
    api_call_set_query(call, (Message){MSG_GET_STATS, .get_stats = wanted}, MSG_STATS);
}

void respond_stats(ApiCall *call, Message *reply) {
    response_set_json(&call->response,
                      record_to_json(MESSAGE_SCHEMAS[MSG_STATS].body, &reply->stats));
}

void begin_ratings(ApiCall *call, Parameters *parameters) {
    GetRatings wanted = {.offset = read_paging(call, parameters)};
    wanted.limit = call->paging.limit;
    wanted.bots = parameters_flag(parameters, "bots");
    wanted.name = parameters_text(parameters, "name", NAME_MAX_BYTES);
    api_call_set_query(call, (Message){MSG_GET_RATINGS, .get_ratings = wanted}, MSG_RATINGS);
}

void begin_rating_history(ApiCall *call, Parameters *parameters) {
    begin_ratings(call, parameters);
    call->query.type = MSG_GET_RATING_HISTORY;
    call->awaited = MSG_RATING_HISTORY;
    if (!call->query.get_ratings.name)
        response_refuse(&call->response, 400, "bad_parameter", "say whose rating, as in ?name=Ann");
}

void begin_events(ApiCall *call, Parameters *parameters) {
    ListRooms wanted = {read_paging(call, parameters)};
    api_call_set_query(call, (Message){MSG_GET_EVENTS, .list = wanted}, MSG_EVENTS);
}

void begin_event(ApiCall *call, Parameters *parameters) {
    EventRequest wanted = {call->id, .offset = some(read_paging(call, parameters))};
    api_call_set_query(call, (Message){MSG_GET_EVENT, .event_request = wanted}, MSG_EVENT);
}

void begin_event_runs(ApiCall *call, Parameters *parameters) {
    EventRequest wanted = {call->id, .offset = some(read_paging(call, parameters))};
    wanted.name = parameters_text(parameters, "name", NAME_MAX_BYTES);
    api_call_set_query(call, (Message){MSG_GET_EVENT_RUNS, .event_request = wanted},
                       MSG_EVENT_RUNS);
}

void begin_season(ApiCall *call, Parameters *parameters) {
    GetSeason wanted = {.offset = read_paging(call, parameters)};
    wanted.name = parameters_text(parameters, "name", SEASON_NAME_MAX_BYTES);
    if (!wanted.name)
        response_refuse(&call->response, 400, "bad_parameter",
                        "say which season, as in ?name=Spring");
    api_call_set_query(call, (Message){MSG_GET_SEASON, .get_season = wanted}, MSG_SEASON);
}

/* The list in a reply. */
typedef struct {
    const char *key;
    uint32_t *count;
    Optional total;
    bool has_more; /* for a list that has no total */
} Listing;

static Listing listing_in(Message *reply) {
    switch (reply->type) {
    case MSG_ROOMS:
        return (Listing){"rooms", &reply->rooms.rooms_count, some(reply->rooms.total)};
    case MSG_BOARDS:
        return (Listing){"boards", &reply->boards.boards_count, .has_more = reply->boards.more};
    case MSG_BOARD:
        return (Listing){"rows", &reply->board.rows_count, some(reply->board.total)};
    case MSG_HISTORY:
        return (Listing){"rows", &reply->history.rows_count, some(reply->history.total)};
    case MSG_RATINGS:
        return (Listing){"rows", &reply->ratings.rows_count, some(reply->ratings.total)};
    case MSG_RATING_HISTORY:
        return (Listing){"rows", &reply->rating_history.rows_count,
                         some(reply->rating_history.total)};
    case MSG_SEASON:
        return (Listing){"rows", &reply->season.rows_count, some(reply->season.total)};
    case MSG_EVENTS:
        return (Listing){"events", &reply->events.events_count, some(reply->events.total)};
    case MSG_EVENT:
        return (Listing){"standings", &reply->event.standings_count,
                         some(reply->event.summary.entrants)};
    default:
        return (Listing){"runs", &reply->event_runs.runs_count, some(reply->event_runs.total)};
    }
}

/* These fields would only say that a web spectator cannot play. */
static void drop_personal_fields(json_t *summary) {
    static const char *const KEYS[] = {"entered", "can_play",      "why_not",
                                       "stage",   "attempts_left", "place"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        json_object_del(summary, KEYS[i]);
}

/* Cuts the list to the page that was asked for, and sets the paging headers. */
static json_t *describe_page(ApiCall *call, Message *reply) {
    Listing listing = listing_in(reply);
    Paging paging = call->paging;
    uint32_t next = paging.offset + paging.limit;
    if (listing.has_more || *listing.count > paging.limit || next < listing.total.value)
        buffer_printf(&call->response.link, "<?%soffset=%u&limit=%u>; rel=\"next\"",
                      buffer_text(&call->link_query), next, paging.limit);
    call->response.total = listing.total;
    *listing.count = min_u32(*listing.count, paging.limit);

    json_t *page = record_to_json(MESSAGE_SCHEMAS[reply->type].body,
                                  (const char *)reply + MESSAGE_BODY_OFFSET);
    for (uint32_t i = 0; reply->type == MSG_EVENTS && i < *listing.count; i++)
        drop_personal_fields(json_array_get(json_object_get(page, listing.key), i));
    if (reply->type == MSG_EVENT) {
        drop_personal_fields(json_object_get(page, "summary"));
        json_object_del(page, "own");
    }
    return page;
}

void respond_page(ApiCall *call, Message *reply) {
    response_set_json(&call->response, describe_page(call, reply));
}

void respond_list(ApiCall *call, Message *reply) {
    json_t *page = describe_page(call, reply);
    response_set_json(&call->response, json_incref(json_object_get(page, listing_in(reply).key)));
    json_decref(page);
}
