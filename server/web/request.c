#include "server/web/request.h"

#include <ctype.h>
#include <microhttpd.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum { MOST_PARAMETER_BYTES = 512 };

static const HttpRefusal TOO_MANY = {400, "bad_parameter",
                                     "a request can have at most 16 parameters"};
static const HttpRefusal TOO_LONG = {400, "bad_parameter",
                                     "a path or a parameter can have at most 512 bytes"};
static const HttpRefusal NOT_PLAIN = {
    400, "bad_parameter", "a path or a parameter must be UTF-8, with no control character"};
static const HttpRefusal BAD_ESCAPE = {
    400, "bad_parameter", "a % must have two hexadecimal digits after it: write a % itself as %25"};
static const HttpRefusal HAS_BODY = {400, "bad_request", "a request can have no body"};
static const HttpRefusal BAD_HANDSHAKE = {
    400, "bad_request", "a WebSocket needs a Sec-WebSocket-Key, and Sec-WebSocket-Version 13"};
static const HttpRefusal BAD_UPGRADE = {403, "bad_request", "the only upgrade is to a WebSocket"};
static const HttpRefusal BAD_METHOD = {405, "bad_method",
                                       "this server only reads: use GET or HEAD"};
static const HttpRefusal TOO_LARGE = {431, "too_large",
                                      "a request's address and headers can have at most 8 KiB"};

const HttpRefusal *request_check_escapes(const char *target) {
    for (const char *at = target; (at = strchr(at, '%')); at++) {
        if (!isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
            return &BAD_ESCAPE;
        if (at[1] == '0' || at[1] == '1')
            return &NOT_PLAIN;
    }
    return NULL;
}

static const HttpRefusal *check_texts(const char *name, const char *value) {
    size_t name_length = strlen(name), value_length = strlen(value);
    if (name_length + (value_length > 0) + value_length > MOST_PARAMETER_BYTES)
        return &TOO_LONG;
    return text_is_plain(name, name_length) && text_is_plain(value, value_length) ? NULL
                                                                                  : &NOT_PLAIN;
}

static enum MHD_Result add_parameter(void *owner, enum MHD_ValueKind kind, const char *name,
                                     const char *value) {
    (void)kind;
    HttpRequest *request = owner;
    Request *target = &request->target;
    if (request->bad_target || (!*name && !value))
        return MHD_YES;
    value = value ? value : "";
    request->bad_target =
        target->parameter_count == MOST_PARAMETERS ? &TOO_MANY : check_texts(name, value);
    if (!request->bad_target) {
        target->parameters[target->parameter_count].name = name;
        target->parameters[target->parameter_count++].value = value;
    }
    return MHD_YES;
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    const char *value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

/* A proxy may add a line of its own after one that the visitor sent, so the last line counts. */
static enum MHD_Result note_forwarding(void *owner, enum MHD_ValueKind kind, const char *name,
                                       const char *value) {
    (void)kind;
    HttpRequest *request = owner;
    if (strcasecmp(name, "X-Forwarded-For") == 0)
        request->forwarded_for = value;
    else if (strcasecmp(name, "X-Forwarded-Proto") == 0)
        request->forwarded_proto = value;
    return MHD_YES;
}

/* Some clients offer HTTP/2 or TLS with every request, and go on happily without. */
static const HttpRefusal *read_upgrade(HttpRequest *request, struct MHD_Connection *connection) {
    const char *offer = header(connection, "Upgrade");
    if (!*offer || strcasecmp(offer, "h2c") == 0 || strncasecmp(offer, "TLS/", 4) == 0)
        return NULL;
    if (strcasecmp(offer, "websocket") != 0)
        return &BAD_UPGRADE;
    request->websocket_key = header(connection, "Sec-WebSocket-Key");
    bool is_known = strcmp(header(connection, "Sec-WebSocket-Version"), "13") == 0;
    return is_known && *request->websocket_key ? NULL : &BAD_HANDSHAKE;
}

const HttpRefusal *request_read(HttpRequest *request, struct MHD_Connection *connection,
                                const char *method, const char *path) {
    *request =
        (HttpRequest){{path},
                      check_texts(path, ""),
                      header(connection, "If-None-Match"),
                      .accepts_html = strstr(header(connection, "Accept"), "text/html") != NULL,
                      .accepts_gzip = strstr(header(connection, "Accept-Encoding"), "gzip") != NULL,
                      .host = header(connection, "Host"),
                      .origin = header(connection, "Origin"),
                      .forwarded_for = "",
                      .forwarded_proto = "",
                      .authorization = header(connection, "Authorization"),
                      .handle = connection};
    if (MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size >
        MOST_HEAD_BYTES)
        return &TOO_LARGE;
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return &BAD_METHOD;
    const char *length = header(connection, "Content-Length");
    if (*header(connection, "Transfer-Encoding") || (*length && strcmp(length, "0") != 0))
        return &HAS_BODY;
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_parameter, request);
    MHD_get_connection_values(connection, MHD_HEADER_KIND, note_forwarding, request);
    return read_upgrade(request, connection);
}

const char *request_cookie(const HttpRequest *request, const char *name) {
    return MHD_lookup_connection_value(request->handle, MHD_COOKIE_KIND, name);
}

const char *request_parameter(const HttpRequest *request, const char *name) {
    for (size_t i = 0; i < request->target.parameter_count; i++)
        if (strcmp(request->target.parameters[i].name, name) == 0)
            return request->target.parameters[i].value;
    return NULL;
}

bool request_is_for_api(const HttpRequest *request) {
    return strncmp(request->target.path, "/api/", strlen("/api/")) == 0;
}

bool request_is_for_page(const HttpRequest *request) {
    static const char *const STARTS[] = {"/board", "/player", "/ratings", "/event",
                                         "/join/", "/follow", "/room/",   "/run/"};
    const char *path = request->target.path;
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (strncmp(path, STARTS[i], strlen(STARTS[i])) == 0)
            return true;
    return request->accepts_html;
}
