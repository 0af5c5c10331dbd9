#include "server/web/api/response.h"

#include <string.h>

#include "protocol/errors.h"
#include "protocol/json/json.h"

const char JSON_TYPE[] = "application/json";

static const unsigned STATUSES[ERROR_CODE_COUNT] = {
    [ERROR_BAD_BOARD] = 400,      [ERROR_BAD_MESSAGE] = 400,   [ERROR_BANNED] = 403,
    [ERROR_FORBIDDEN] = 403,      [ERROR_SECRET_MAZE] = 403,   [ERROR_NO_RECORDS] = 404,
    [ERROR_NO_SUCH_SEASON] = 404, [ERROR_NO_SUCH_EVENT] = 404, [ERROR_NO_SUCH_PLAYER] = 404,
    [ERROR_NO_SUCH_RUN] = 404,    [ERROR_FLOODING] = 429,      [ERROR_TOO_MANY_REQUESTS] = 429,
    [ERROR_SHUTDOWN] = 503,       [ERROR_SHUTTING_DOWN] = 503, [ERROR_STORE_BUSY] = 503,
};

/* The address is relative, so that it keeps a proxy's prefix. */
Response response_redirect_to_page(const Request *request) {
    Response response = {302, "text/plain; charset=utf-8"};
    Buffer *url = &response.location;
    buffer_add_text(url, "./");
    for (const char *at = request->path; *at && (at = strchr(at + 1, '/'));)
        buffer_add_text(url, "../");
    buffer_add_text(url, "#");
    url_add_escaped(url, request->path, "/");
    for (size_t i = 0; i < request->parameter_count; i++) {
        buffer_add_text(url, i ? "&" : "?");
        url_add_escaped(url, request->parameters[i].name, "");
        buffer_add_text(url, "=");
        url_add_escaped(url, request->parameters[i].value, "");
    }
    return response;
}

void response_set_json(Response *response, json_t *value) {
    response->status = 200;
    response->content_type = JSON_TYPE;
    json_write(value, JSON_COMPACT, &response->body);
    buffer_add_text(&response->body, "\n");
    json_decref(value);
}

void response_refuse(Response *response, unsigned status, const char *code, const char *sentence) {
    Problem plain;
    problem_set(&plain, "%s", sentence);
    response_free(response);
    response_set_json(response, json_pack("{ss ss}", "code", code, "message", plain.text));
    response->status = status;
}

void response_refuse_wire_error(Response *response, const char *code, const char *sentence) {
    unsigned status = STATUSES[error_code_named(code)];
    response_refuse(response, status ? status : 500, code, sentence);
}

void response_free(Response *response) {
    buffer_free(&response->body);
    buffer_free(&response->link);
    buffer_free(&response->location);
    *response = (Response){0};
}
