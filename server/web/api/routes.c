/* The table of routes. docs/reference/web-api.md says what each gives. */
#include <string.h>

#include "server/web/api/call.h"

enum { API_VERSION = 1 };

static void respond_server(ApiCall *call, Parameters *parameters) {
    const Request *request = parameters->request;
    response_set_json(&call->response,
                      json_pack("{si so* sI so* ss* sb sb}", "api", API_VERSION, "version",
                                json_string(request->version), "date", (json_int_t)request->date,
                                "join", json_string(request->join_line), "ssh", request->ssh_line,
                                "records", request->keeps_records, "play", request->allows_play));
}

static const ApiRoute ROUTES[] = {
    {"/api/server", respond_server},
    {"/api/rooms", begin_rooms, respond_list},
    {"/api/recent", begin_recent, respond_recent},
    {"/api/boards", begin_boards, respond_list},
    {"/api/board", begin_board, respond_page},
    {"/api/history", begin_history, respond_page},
    {"/api/stats", begin_stats, respond_stats},
    {"/api/ratings", begin_ratings, respond_page},
    {"/api/ratings/history", begin_rating_history, respond_page},
    {"/api/runs/*", begin_run, respond_run},
    {"/api/runs/*/replay", begin_run, receive_replay, respond_replay},
    {"/api/runs/*/playback", begin_run, receive_replay, respond_playback},
    {"/api/season", begin_season, respond_page},
    {"/api/events", begin_events, respond_list},
    {"/api/events/*", begin_event, respond_page},
    {"/api/events/*/runs", begin_event_runs, respond_list},
    {"/api/events/*/standings.csv", begin_standings, receive_event, respond_standings},
    {"/api/events/*/bundle", begin_bundle, receive_event, respond_bundle},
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

const ApiRoute *route_find(const char *path, const char **id, size_t *id_length) {
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++)
        if (matches(ROUTES[i].pattern, path, id, id_length))
            return &ROUTES[i];
    return NULL;
}
