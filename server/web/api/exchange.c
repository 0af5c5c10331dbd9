#include "server/web/api/exchange.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/fields.h"
#include "protocol/prescan.h"

/* Beyond this, making JSON of an answer would hold up moves. */
enum { MOST_BYTES_HEARD_AT_ONCE = 8 * 1024 };

void exchange_plan(Exchange *exchange, Message question, MessageType awaited) {
    exchange->question = question;
    exchange->awaited = awaited;
    exchange->need = EXCHANGE_ASKS;
}

void exchange_fail(Exchange *exchange, const Problem *problem) {
    response_refuse(&exchange->response, 500, "bad_record", problem->text);
}

void exchange_refuse_size(Exchange *exchange, const char *excess, const char *command) {
    Problem problem;
    problem_set(&problem, "%s, which is too much for the web: use mazerace %s SERVER %s", excess,
                command, exchange->id);
    response_refuse(&exchange->response, 422, "too_large", problem.text);
}

/* An ID that the wire cannot carry is changed into one that it can, and that nothing has. The core
 * then refuses it as it does any other. */
static const char *keep_id(Pool *pool, const char *id, size_t length) {
    length = earliest(length, WORD_BYTES);
    char *kept = POOL_ARRAY(pool, length + 1, char);
    memcpy(kept, id, length);
    text_make_plain(kept);
    return kept;
}

Exchange *exchange_new(const Request *request) {
    Exchange *exchange = MEM_NEW(Exchange);
    const char *id = "";
    size_t id_length = 0;
    exchange->route = route_find(request->path, &id, &id_length);
    if (!exchange->route) {
        response_refuse(&exchange->response, 404, "no_such_route",
                        "there is no such route: try /api/rooms, /api/boards or /api/events");
        return exchange;
    }
    exchange->id = keep_id(&exchange->pool, id, id_length);
    Parameters parameters = {request, &exchange->pool, &exchange->query};
    exchange->route->begin(exchange, &parameters);
    if (parameters.problem.text[0])
        response_refuse(&exchange->response, 400, "bad_parameter", parameters.problem.text);
    return exchange;
}

void exchange_free(Exchange *exchange) {
    if (!exchange)
        return;
    if (exchange->event)
        event_download_free(exchange->event);
    response_free(&exchange->response);
    buffer_free(&exchange->query);
    buffer_free(&exchange->put_off);
    buffer_free(&exchange->replay);
    pool_free(&exchange->pool);
    free(exchange);
}

ExchangeNeed exchange_need(const Exchange *exchange) {
    return exchange->response.status ? EXCHANGE_IS_DONE : exchange->need;
}

bool exchange_is_heavy(const Exchange *exchange) {
    return exchange->route && exchange->route->work;
}

void exchange_ask(Exchange *exchange, Buffer *question) {
    assert(exchange_need(exchange) == EXCHANGE_ASKS);
    message_encode(&exchange->question, question);
    exchange->need = EXCHANGE_WAITS;
}

/* An error can come unasked, as when a banned address connects. */
static void hear_message(Exchange *exchange, const uint8_t *bytes, size_t size) {
    Message message = {0};
    Problem problem;
    if (message_decode(bytes, size, TO_CLIENT, &message, &problem) != DECODED) {
        exchange_fail(exchange, &problem);
    } else if (message.type == MSG_ERROR) {
        response_pass_on_error(&exchange->response, message.error.code, message.error.message);
    } else if (message.type == exchange->awaited && exchange->need == EXCHANGE_WAITS) {
        exchange->need = EXCHANGE_WORKS;
        exchange->route->hear(exchange, &message);
    }
    message_free(&message);
}

/* A light route has one question, and nothing but its answer is large. */
static void hear_or_put_off(Exchange *exchange, const uint8_t *bytes, size_t size) {
    if (size <= MOST_BYTES_HEARD_AT_ONCE || exchange_is_heavy(exchange)) {
        hear_message(exchange, bytes, size);
    } else {
        buffer_append(&exchange->put_off, bytes, size);
        exchange->need = EXCHANGE_WORKS;
    }
}

static void hear_what_was_put_off(Exchange *exchange) {
    exchange->need = EXCHANGE_WAITS;
    hear_message(exchange, exchange->put_off.bytes, exchange->put_off.length);
    if (!exchange->response.status)
        exchange_fail(exchange, &(Problem){"the answer is not the one that was asked for"});
}

static bool is_listening(const Exchange *exchange) {
    return exchange_need(exchange) == EXCHANGE_ASKS || exchange_need(exchange) == EXCHANGE_WAITS;
}

void exchange_hear(Exchange *exchange, const uint8_t *bytes, size_t length) {
    for (size_t at = 0, size = 0; at < length && is_listening(exchange); at += size) {
        if (prescan(bytes + at, length - at, REPLY_MAX_BYTES, &size) == SCAN_COMPLETE)
            hear_or_put_off(exchange, bytes + at, size);
        else
            exchange_fail(exchange, &(Problem){"the answer cannot be read"});
    }
}

void exchange_work(Exchange *exchange) {
    assert(exchange_need(exchange) == EXCHANGE_WORKS);
    if (exchange_is_heavy(exchange))
        exchange->route->work(exchange);
    else
        hear_what_was_put_off(exchange);
}

Response exchange_take_response(Exchange *exchange) {
    assert(exchange->response.status);
    Response response = exchange->response;
    exchange->response = (Response){0};
    exchange->need = EXCHANGE_IS_DONE;
    return response;
}
