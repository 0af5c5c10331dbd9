/* The input is a proxy's three headers, a line each, and then what a browser sends to /play. */
#include <stdlib.h>

#include "server/web/proxy.h"
#include "server/web/websocket.h"
#include "tests/fuzz/fuzz.h"

static void ignore_close(void *owner, int status) {
    (void)owner, (void)status;
}

static void check_output(void *context, uint64_t link, const uint8_t *bytes, size_t length,
                         bool last) {
    (void)link, (void)last;
    ConnLayer *layer = context;
    REQUIRE(length == 0 || layer->ops->write(layer, bytes, length) == 0);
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
    SlotId peer = server_connect(server, 0, &remote, 1);
    uint8_t bytes[64];
    for (int length; (length = layer->ops->read(layer, bytes, sizeof bytes)) > 0;) {
        server_receive(server, peer, bytes, (size_t)length, 1);
        server_flush(server, check_output, layer);
    }
    REQUIRE(!layer->output.bytes ||
            !memmem(layer->output.bytes, layer->output.length, "\xa6report", 7));
    server_free(server);
    layer->ops->free(layer, 0);
    return 0;
}
