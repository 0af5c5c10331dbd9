#include "http.h"

#include <string.h>

#include "base/text.h"

static const char VERSION[] = "HTTP/1.1 ", BLANK_LINE[] = "\r\n\r\n";

Conn *http_request(uv_loop_t *loop, uint16_t port, const char *method, const char *path,
                   const char *headers, const char *body, const ConnEvents *events, void *owner) {
    Address address = {"127.0.0.1", port, TRANSPORT_PLAIN};
    struct sockaddr_in socket;
    uv_ip4_addr(address.host, port, &socket);
    Conn *conn = conn_connect(loop, (const struct sockaddr *)&socket, &address, NULL);
    conn_set_events(conn, events, owner);

    Buffer request = {0};
    buffer_printf(&request, "%s %s HTTP/1.1\r\nHost: %s\r\n%sContent-Length: %zu\r\n\r\n%s", method,
                  path, address_format(&address).text, headers, strlen(body), body);
    conn_write(conn, request.bytes, request.length);
    buffer_free(&request);
    return conn;
}

size_t http_head_length(Buffer *response) {
    const char *text = buffer_text(response), *blank = strstr(text, BLANK_LINE);
    return blank ? (size_t)(blank - text) + strlen(BLANK_LINE) : 0;
}

uint32_t http_status(Buffer *response) {
    const char *cursor = buffer_text(response);
    uint32_t status;
    if (strncmp(cursor, VERSION, strlen(VERSION)) != 0)
        return 0;
    cursor += strlen(VERSION);
    return text_read_number(&cursor, &status) ? status : 0;
}

void http_on_open(void *owner) {
    (void)owner;
}
