/* The table of routes. docs/reference/web-api.md says what each gives. */
#include <string.h>

#include "server/web/api/exchange.h"

enum { API_VERSION = 1 };

static void give_server(Exchange *exchange, Parameters *parameters) {
    const Request *request = parameters->request;
    response_give_json(&exchange->response,
                       json_pack("{si so* sI so* sb}", "api", API_VERSION, "version",
                                 json_string(request->version), "date", (json_int_t)request->date,
                                 "join", json_string(request->join_line), "records",
                                 request->keeps_records));
}

static const WebRoute ROUTES[] = {
    {"/api/server", give_server},
    {"/api/rooms", begin_rooms, give_list},
    {"/api/boards", begin_boards, give_list},
    {"/api/board", begin_board, give_page},
    {"/api/history", begin_history, give_page},
    {"/api/runs/*", begin_run, give_run},
    {"/api/runs/*/replay", begin_run, gather_replay, give_replay},
    {"/api/runs/*/playback", begin_run, gather_replay, give_playback},
    {"/api/events", begin_events, give_list},
    {"/api/events/*", begin_event, give_page},
    {"/api/events/*/runs", begin_event_runs, give_list},
    {"/api/events/*/standings.csv", begin_standings, gather_event, give_standings},
    {"/api/events/*/bundle", begin_bundle, gather_event, give_bundle},
};

static bool matches(const char *pattern, const char *path, const char **id, size_t *id_length) {
    for (; *pattern; pattern++) {
        if (*pattern == '*' && *path && *path != '/') {
            *id = path;
            *id_length = strcspn(path, "/");
            path += *id_length;
        } else if (*pattern != *path++) {
            return false;
        }
    }
    return !*path || strcmp(path, "/") == 0;
}

const WebRoute *route_find(const char *path, const char **id, size_t *id_length) {
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++)
        if (matches(ROUTES[i].pattern, path, id, id_length))
            return &ROUTES[i];
    return NULL;
}
