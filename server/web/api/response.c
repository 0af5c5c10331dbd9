#include "server/web/api/response.h"

#include <string.h>

#include "protocol/json/json.h"

const char JSON_TYPE[] = "application/json";

static const struct {
    const char *code;
    unsigned status;
} STATUSES[] = {
    {"bad_board", 400},     {"bad_message", 400},       {"banned", 403},
    {"forbidden", 403},     {"secret_maze", 403},       {"no_records", 404},
    {"no_such_event", 404}, {"no_such_player", 404},    {"no_such_run", 404},
    {"flooding", 429},      {"too_many_requests", 429}, {"shutdown", 503},
    {"shutting_down", 503}, {"store_busy", 503},
};

void response_give_json(Response *response, json_t *value) {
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
    response_give_json(response, json_pack("{ss ss}", "code", code, "message", plain.text));
    response->status = status;
}

void response_pass_on_error(Response *response, const char *code, const char *sentence) {
    unsigned status = 500;
    for (size_t i = 0; i < COUNT_OF(STATUSES); i++)
        if (strcmp(STATUSES[i].code, code) == 0)
            status = STATUSES[i].status;
    response_refuse(response, status, code, sentence);
}

void response_free(Response *response) {
    buffer_free(&response->body);
    buffer_free(&response->link);
    *response = (Response){0};
}
