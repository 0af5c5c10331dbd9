#include "server/web/api/exchange.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/fields.h"
#include "protocol/prescan.h"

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

static bool is_listening(const Exchange *exchange) {
    return exchange_need(exchange) == EXCHANGE_ASKS || exchange_need(exchange) == EXCHANGE_WAITS;
}

void exchange_hear(Exchange *exchange, const uint8_t *bytes, size_t length) {
    for (size_t at = 0, size = 0; at < length && is_listening(exchange); at += size) {
        if (prescan(bytes + at, length - at, REPLY_MAX_BYTES, &size) == SCAN_COMPLETE)
            hear_message(exchange, bytes + at, size);
        else
            exchange_fail(exchange, &(Problem){"the answer cannot be read"});
    }
}

void exchange_work(Exchange *exchange) {
    assert(exchange_need(exchange) == EXCHANGE_WORKS);
    exchange->route->work(exchange);
}

Response exchange_take_response(Exchange *exchange) {
    assert(exchange->response.status);
    Response response = exchange->response;
    exchange->response = (Response){0};
    exchange->need = EXCHANGE_IS_DONE;
    return response;
}
