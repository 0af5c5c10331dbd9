/* An event's standings as CSV, and its bundle: the same files as the terminal's commands write. */
#include "server/web/api/call.h"

static void begin(ApiCall *call, bool with_log) {
    call->event = POOL_ARRAY(&call->pool, 1, EventDownload);
    call->event->request = (Message){MSG_GET_EVENT, .event_request = {call->id}};
    call->event->request.event_request.as_logged = only_if(with_log);
    call->event->with_log = with_log;
    api_call_set_query(call, call->event->request, MSG_EVENT);
}

void begin_standings(ApiCall *call, Parameters *parameters) {
    call->with_bom = parameters_flag(parameters, "bom");
    begin(call, false);
}

void begin_bundle(ApiCall *call, Parameters *parameters) {
    (void)parameters;
    begin(call, true);
}

void receive_event(ApiCall *call, Message *reply) {
    EventDownload *download = call->event;
    bool is_early = download->with_log && reply->type == MSG_EVENT && !reply->event.secret;
    Problem problem;
    bool taken = event_download_take(download, reply, &problem);
    if (!taken && is_early) {
        response_refuse_wire_error(&call->response, "secret_maze", problem.text);
    } else if (!taken) {
        api_call_fail(call, &problem);
    } else if (download->log.length > MOST_DOWNLOAD_BYTES) {
        problem_set(&problem, "the event's log is over %d MiB", MOST_DOWNLOAD_MIB);
        api_call_refuse_size(call, problem.text, "event bundle");
    } else if (!download->is_complete) {
        api_call_set_query(call, download->request, download->awaited);
    }
}

static void offer_file(ApiCall *call, const char *content_type, const char *ending) {
    Response *response = &call->response;
    response->status = 200;
    response->content_type = content_type;
    snprintf(response->file_name, sizeof response->file_name, "event-%.8s%s",
             event_download_page(call->event)->summary.id, ending);
}

void respond_standings(ApiCall *call) {
    json_t *rows = event_download_standings(call->event);
    if (call->with_bom)
        buffer_add_text(&call->response.body, CSV_BOM);
    columns_write_csv(event_download_columns(call->event, rows, &call->pool), rows,
                      &call->response.body);
    json_decref(rows);
    offer_file(call, "text/csv; charset=utf-8", "-standings.csv");
}

void respond_bundle(ApiCall *call) {
    Problem problem;
    if (event_download_write_bundle(call->event, &call->response.body, &problem))
        offer_file(call, JSON_TYPE, ".json");
    else
        api_call_fail(call, &problem);
}
