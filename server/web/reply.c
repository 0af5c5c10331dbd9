#include "server/web/reply.h"

#include <time.h>

#include "server/web/visitor.h"

const Header SAFETY_HEADERS[SAFETY_HEADER_COUNT] = {
    {"Content-Security-Policy:",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"},
    {"X-Content-Type-Options:", "nosniff"},
    {"Referrer-Policy:", "no-referrer"},
};

const HttpRefusal WRONG_METHOD = {405, "bad_method", "this server only reads: use GET or HEAD"};
const HttpRefusal NOT_HTTP = {400, "bad_request", "this port speaks plain HTTP/1.1"};

static const char *const REASONS[HTTP_STATUSES] = {
    [200] = "OK",
    [304] = "Not Modified",
    [400] = "Bad Request",
    [403] = "Forbidden",
    [404] = "Not Found",
    [405] = "Method Not Allowed",
    [422] = "Unprocessable Content",
    [429] = "Too Many Requests",
    [431] = "Request Header Fields Too Large",
    [500] = "Internal Server Error",
    [503] = "Service Unavailable",
};

static void begin_head(Web *web, unsigned status, Manner manner, Buffer *out) {
    char date[40];
    struct tm parts;
    strftime(date, sizeof date, "%a, %d %b %Y %T GMT", gmtime_r(&(time_t){time(NULL)}, &parts));
    web->responses[status]++;
    buffer_printf(out, "HTTP/1.1 %u %s\r\nDate: %s\r\n", status,
                  REASONS[status] ? REASONS[status] : "", date);
    for (size_t i = 0; i < SAFETY_HEADER_COUNT; i++)
        buffer_printf(out, "%s %s\r\n", SAFETY_HEADERS[i].name, SAFETY_HEADERS[i].value);
    if (manner.is_last)
        buffer_add_text(out, "Connection: close\r\n");
}

static void format_head(Web *web, Response *response, Manner manner, Buffer *out) {
    begin_head(web, response->status, manner, out);
    if (manner.is_for_programs)
        buffer_add_text(out, "Access-Control-Allow-Origin: *\r\n"
                             "Access-Control-Expose-Headers: Link, X-Total-Count, Retry-After\r\n");
    if (response->status == 405)
        buffer_add_text(out, "Allow: GET, HEAD\r\n");
    if (response->status == 429 || response->status == 503)
        buffer_printf(out, "Retry-After: %d\r\n", RETRY_AFTER_S);
    if (response->link.length > 0)
        buffer_printf(out, "Link: %s\r\n", buffer_text(&response->link));
    if (response->total.set)
        buffer_printf(out, "X-Total-Count: %u\r\n", response->total.value);
    if (response->file_name[0])
        buffer_printf(out, "Content-Disposition: attachment; filename=\"%s\"\r\n",
                      response->file_name);
    buffer_printf(out, "Cache-Control: no-store\r\nContent-Type: %s\r\nContent-Length: %zu\r\n\r\n",
                  response->content_type, response->body.length);
}

void reply_with(Visitor *visitor, Response *response) {
    Outbox *outbox = &visitor->outbox;
    if (response->body.length + MOST_HEAD_BYTES > visitor->web->config.max_total_output) {
        response_free(response);
        *response = (Response){0};
        response_refuse(response, 422, "too_large",
                        "that is more than this server's max-total-output: ask for it with the "
                        "mazerace command");
    }
    format_head(visitor->web, response, visitor->manner, &outbox->bytes);
    if (!visitor->manner.wants_head_only) {
        outbox->body_store = response->body;
        outbox->body = response->body.bytes;
        outbox->body_left = response->body.length;
        response->body = (Buffer){0};
    }
    response_free(response);
    visitor_enter(visitor, VISIT_ANSWERING);
    visitor_send(visitor);
}

void reply_with_asset(Visitor *visitor, const Asset *asset, bool is_cached) {
    Outbox *outbox = &visitor->outbox;
    begin_head(visitor->web, is_cached ? 304 : 200, visitor->manner, &outbox->bytes);
    if (!is_cached)
        buffer_printf(&outbox->bytes, "Content-Type: %s\r\nContent-Length: %zu\r\n",
                      asset_content_type(asset), asset->length);
    buffer_printf(&outbox->bytes, "Cache-Control: no-cache\r\nETag: %s\r\n\r\n", asset->tag);
    outbox->body = asset->bytes;
    outbox->body_left = is_cached || visitor->manner.wants_head_only ? 0 : asset->length;
    visitor_enter(visitor, VISIT_ANSWERING);
    visitor_send(visitor);
}

void reply_with_refusal(Visitor *visitor, HttpRefusal refusal) {
    Response response = {0};
    response_refuse(&response, refusal.status, refusal.code, refusal.sentence);
    reply_with(visitor, &response);
}

void reply_format_last_words(Web *web, HttpRefusal refusal, Buffer *out) {
    Response response = {0};
    response_refuse(&response, refusal.status, refusal.code, refusal.sentence);
    format_head(web, &response, (Manner){.is_last = true, .is_for_programs = true}, out);
    buffer_append(out, response.body.bytes, response.body.length);
    response_free(&response);
}
