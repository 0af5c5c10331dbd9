/* The input is a proxy's three headers, a line each, and then what a browser sends to /play. */
#include <stdlib.h>

#include "protocol/codec.h"
#include "server/core/room/maze_job.h"
#include "server/web/proxy.h"
#include "server/web/websocket.h"
#include "tests/fuzz/fuzz.h"

/* Time passes between the pieces of the input, so that a race can start and take steps. */
enum { PIECE_BYTES = 16, PIECE_MS = 100, MOST_CELLS = 400 };

static void ignore_close(void *owner, int status) {
    (void)owner, (void)status;
}

/* Only an admin is sent a report. */
static void check_output(void *context, uint64_t link, const uint8_t *bytes, size_t length,
                         bool last) {
    (void)link, (void)last;
    ConnLayer *layer = context;
    REQUIRE(length == 0 || layer->ops->write(layer, bytes, length) == 0);
    for (size_t at = 0, size; at < length; at += size) {
        Message message;
        Problem problem;
        REQUIRE(prescan(bytes + at, length - at, REPLY_MAX_BYTES, &size) == SCAN_COMPLETE);
        REQUIRE_OK(message_decode(bytes + at, size, TO_CLIENT, &message, &problem) == DECODED,
                   &problem);
        REQUIRE(message.type != MSG_REPORT);
        message_free(&message);
    }
}

/* A maze that would be slow to make comes back undone. */
static void make_maze(Server *server, Millis now) {
    MazeJob *job = server_take_maze_job(server);
    if (!job)
        return;
    if (maze_spec_cost(&job->setup.search.recipe.spec) <= MOST_CELLS)
        server_run_maze_job(job);
    server_finish_maze_job(server, job, now);
}

/* Returns the rest of the input. */
static size_t read_headers(const uint8_t *data, size_t size, Remote *remote) {
    static const WebConfig CONFIG = {.trusted_proxies = "127.0.0.1, ::1",
                                     .public_url = "https://maze.example/"};
    char *text = fuzz_string(data, size), *rest = text;
    HttpRequest request = {.host = "localhost", .forwarded_for = strsep(&rest, "\n")};
    request.forwarded_proto = rest ? strsep(&rest, "\n") : "";
    request.origin = rest ? strsep(&rest, "\n") : "";
    Visitor visitor = proxy_find_visitor(&CONFIG, &(Address){"127.0.0.1"}, &request);
    *remote = (Remote){.is_browser = true, .used_https = visitor.used_https};
    REQUIRE(address_limit_key(visitor.address.host, remote->address, sizeof remote->address));
    if (proxy_is_same_origin(&CONFIG, &request))
        REQUIRE(!*request.origin || strcasestr(request.origin, "://localhost") ||
                strcasecmp(request.origin, "https://maze.example") == 0);
    size_t used = rest ? (size_t)(rest - text) : size;
    free(text);
    return size - used;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Remote remote;
    ConnLayer *layer = websocket_new((WebSocketLimits){1024, {4000, 2}}, ignore_close, NULL);
    layer->input_left = read_headers(data, size, &remote);
    layer->input = data + size - layer->input_left;

    ServerConfig config = SERVER_DEFAULTS;
    config.admin_token = "secret";
    Server *server = server_new(&config, "fuzz");
    Millis now = 1;
    server_set_date(server, (uint64_t)FUZZ_DATE * 1000, now);
    SlotId peer = server_connect(server, 0, &remote, now);
    uint8_t bytes[PIECE_BYTES];
    for (int length; (length = layer->ops->read(layer, bytes, sizeof bytes)) > 0;) {
        server_receive(server, peer, bytes, (size_t)length, now);
        make_maze(server, now);
        server_tick(server, now += PIECE_MS);
        server_flush(server, check_output, layer);
    }
    server_free(server);
    layer->ops->free(layer, 0);
    return 0;
}
