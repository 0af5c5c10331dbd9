#include "server/web/api/call.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/fields.h"
#include "protocol/prescan.h"

/* Beyond this, making JSON of a reply would hold up moves. */
enum { MOST_BYTES_ON_THE_LOOP = 8 * 1024 };

void api_call_set_query(ApiCall *call, Message query, MessageType awaited) {
    call->query = query;
    call->awaited = awaited;
    call->state = API_CALL_HAS_QUERY;
}

void api_call_fail(ApiCall *call, const Problem *problem) {
    response_refuse(&call->response, 500, "bad_record", problem->text);
}

void api_call_refuse_size(ApiCall *call, const char *excess, const char *command) {
    Problem problem;
    problem_set(&problem, "%s, which is too much for the web: use mazerace %s SERVER %s", excess,
                command, call->id);
    response_refuse(&call->response, 422, "too_large", problem.text);
}

/* An ID that the wire cannot carry is changed into one that it can, and that nothing has. The core
 * then refuses it as it does any other. */
static const char *copy_id(Pool *pool, const char *id, size_t length) {
    length = earliest(length, WORD_BYTES);
    char *kept = POOL_ARRAY(pool, length + 1, char);
    memcpy(kept, id, length);
    text_make_plain(kept);
    return kept;
}

ApiCall *api_call_new(const Request *request) {
    ApiCall *call = MEM_NEW(ApiCall);
    const char *id = "";
    size_t id_length = 0;
    call->route = route_find(request->path, &id, &id_length);
    if (!call->route) {
        response_refuse(&call->response, 404, "no_such_route",
                        "there is no such route: try /api/rooms, /api/boards or /api/events");
        return call;
    }
    call->id = copy_id(&call->pool, id, id_length);
    Parameters parameters = {request, &call->pool, &call->link_query};
    call->route->begin(call, &parameters);
    if (parameters.is_wrong)
        response_refuse(&call->response, 400, "bad_parameter", parameters.problem.text);
    return call;
}

void api_call_free(ApiCall *call) {
    if (!call)
        return;
    if (call->event)
        event_download_free(call->event);
    response_free(&call->response);
    buffer_free(&call->link_query);
    buffer_free(&call->deferred);
    buffer_free(&call->replay);
    message_free(&call->first_piece);
    pool_free(&call->pool);
    free(call);
}

ApiCallState api_call_state(const ApiCall *call) {
    return call->response.status ? API_CALL_DONE : call->state;
}

bool api_call_is_heavy(const ApiCall *call) {
    return call->route && call->route->work;
}

void api_call_take_query(ApiCall *call, Buffer *query) {
    assert(api_call_state(call) == API_CALL_HAS_QUERY);
    message_encode(&call->query, query);
    call->state = API_CALL_AWAITS_REPLY;
}

/* An error can come unasked, as when a banned address connects. */
static void handle_message(ApiCall *call, const uint8_t *bytes, size_t size) {
    Message message = {0};
    Problem problem;
    if (message_decode(bytes, size, TO_CLIENT, &message, &problem) != DECODED) {
        api_call_fail(call, &problem);
    } else if (message.type == MSG_ERROR) {
        response_refuse_wire_error(&call->response, message.error.code, message.error.message);
    } else if (message.type == call->awaited && call->state == API_CALL_AWAITS_REPLY) {
        call->state = API_CALL_NEEDS_WORK;
        call->route->on_reply(call, &message);
    }
    message_free(&message);
}

/* A light route sends one query, so a large message can only be the reply to it. */
static void handle_or_defer(ApiCall *call, const uint8_t *bytes, size_t size) {
    if (size <= MOST_BYTES_ON_THE_LOOP || api_call_is_heavy(call)) {
        handle_message(call, bytes, size);
    } else {
        buffer_append(&call->deferred, bytes, size);
        call->state = API_CALL_NEEDS_WORK;
    }
}

static void handle_deferred(ApiCall *call) {
    call->state = API_CALL_AWAITS_REPLY;
    handle_message(call, call->deferred.bytes, call->deferred.length);
    if (!call->response.status)
        api_call_fail(call, &(Problem){"the answer is not the one that was asked for"});
}

static bool is_receiving(const ApiCall *call) {
    return api_call_state(call) == API_CALL_HAS_QUERY ||
           api_call_state(call) == API_CALL_AWAITS_REPLY;
}

void api_call_receive(ApiCall *call, const uint8_t *bytes, size_t length) {
    for (size_t at = 0, size = 0; at < length && is_receiving(call); at += size) {
        if (prescan(bytes + at, length - at, REPLY_MAX_BYTES, &size) == SCAN_COMPLETE)
            handle_or_defer(call, bytes + at, size);
        else
            api_call_fail(call, &(Problem){"the answer cannot be read"});
    }
}

void api_call_work(ApiCall *call) {
    assert(api_call_state(call) == API_CALL_NEEDS_WORK);
    if (api_call_is_heavy(call))
        call->route->work(call);
    else
        handle_deferred(call);
}

Response api_call_take_response(ApiCall *call) {
    assert(call->response.status);
    Response response = call->response;
    call->response = (Response){0};
    call->state = API_CALL_DONE;
    return response;
}
