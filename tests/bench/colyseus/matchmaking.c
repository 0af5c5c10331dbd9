#include "matchmaking.h"

#include <jansson.h>
#include <stdio.h>

#include "base/text.h"
#include "http.h"

static void on_bytes(void *owner, const uint8_t *bytes, size_t length) {
    Matchmaking *request = owner;
    buffer_append(&request->response, bytes, length);
}

static void take_response(Matchmaking *request) {
    Buffer *response = &request->response;
    size_t head = http_head_length(response);
    const char *body = buffer_text(response) + head, *process, *room, *session;
    json_t *seat = json_loads(body, 0, NULL);
    if (json_unpack(seat, "{s:s, s:s, s:s}", "processId", &process, "roomId", &room, "sessionId",
                    &session) == 0) {
        RoomId id;
        char path[128];
        text_copy(id.text, sizeof id.text, room);
        snprintf(path, sizeof path, "/%s/%s?sessionId=%s", process, room, session);
        request->on_reserved(request->owner, id, path);
    } else {
        Problem problem;
        problem_set(&problem, "the matchmaker gave no seat (status %u): %s", http_status(response),
                    body);
        request->on_failed(request->owner, problem.text);
    }
    json_decref(seat);
}

static void on_closed(void *owner, int status) {
    Matchmaking *request = owner;
    request->conn = NULL;
    if (status == UV_EOF)
        take_response(request);
    else
        request->on_failed(request->owner, uv_strerror(status));
    buffer_free(&request->response);
}

static void post(Matchmaking *request, uv_loop_t *loop, uint16_t port, const char *path,
                 const char *options) {
    static const ConnEvents EVENTS = {http_on_open, on_bytes, on_closed};
    request->conn = http_request(loop, port, "POST", path,
                                 "Connection: close\r\nContent-Type: application/json\r\n", options,
                                 &EVENTS, request);
}

void matchmaking_create(Matchmaking *request, uv_loop_t *loop, uint16_t port, uint32_t step_ms,
                        double first_race_share) {
    char options[64];
    snprintf(options, sizeof options, "{\"stepMs\":%u,\"firstRaceShare\":%g}", step_ms,
             first_race_share);
    post(request, loop, port, "/matchmake/create/race", options);
}

void matchmaking_join(Matchmaking *request, uv_loop_t *loop, uint16_t port, RoomId room) {
    char path[64];
    snprintf(path, sizeof path, "/matchmake/joinById/%s", room.text);
    post(request, loop, port, path, "{}");
}

void matchmaking_cancel(Matchmaking *request) {
    if (request->conn)
        conn_abort(request->conn);
    request->conn = NULL;
    buffer_free(&request->response);
}
