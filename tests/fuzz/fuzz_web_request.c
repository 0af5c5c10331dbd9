/* The input is a path, and then a line for each parameter's name and for its value. */
#include <stdlib.h>

#include "protocol/json/json.h"
#include "server/web/api/api.h"
#include "tests/fuzz/fuzz.h"

/* The core must be able to read whatever is asked. It then refuses, quoting what it was sent. */
static void check_question(ApiCall *call) {
    Buffer asked = {0}, printed = {0}, answer = {0};
    Message question;
    Problem problem;
    api_call_take_query(call, &asked);
    REQUIRE(asked.length <= REQUEST_MAX_BYTES);
    REQUIRE_OK(message_decode(asked.bytes, asked.length, TO_SERVER, &question, &problem) == DECODED,
               &problem);
    message_print(&question, &printed);
    problem_set(&problem, "%s", buffer_text(&printed));
    message_encode(&(Message){MSG_PING}, &answer);
    api_call_receive(call, answer.bytes, answer.length);
    REQUIRE(api_call_state(call) == API_CALL_AWAITS_REPLY);
    message_encode(&(Message){MSG_ERROR, .error = {"bad_board", problem.text}}, &answer);
    api_call_receive(call, answer.bytes, answer.length);
    message_free(&question);
    buffer_free(&asked);
    buffer_free(&printed);
    buffer_free(&answer);
}

static void check_response(Response response) {
    json_t *body = json_loads(buffer_text(&response.body), 0, NULL);
    REQUIRE(body && response.status >= 200 && response.status < 500);
    if (response.status != 200)
        require_plain(json_string_value(json_object_get(body, "message")));
    json_decref(body);
    response_free(&response);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_string(data, size), *rest = text;
    Request request = {strsep(&rest, "\n"), .version = "1", .join_line = "mazerace join"};
    for (size_t i = 0; rest && i < MOST_PARAMETERS; i++, request.parameter_count++) {
        request.parameters[i].name = strsep(&rest, "\n");
        request.parameters[i].value = rest ? strsep(&rest, "\n") : "";
    }
    ApiCall *call = api_call_new(&request);
    free(text);
    if (api_call_state(call) == API_CALL_HAS_QUERY)
        check_question(call);
    REQUIRE(api_call_state(call) == API_CALL_DONE);
    check_response(api_call_take_response(call));
    api_call_free(call);
    return 0;
}
