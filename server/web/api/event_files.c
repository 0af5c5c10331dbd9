/* An event's standings as CSV, and its bundle: the same files as the terminal's commands write. */
#include "server/web/api/exchange.h"

static void begin(Exchange *exchange, bool with_log) {
    exchange->event = POOL_ARRAY(&exchange->pool, 1, EventDownload);
    exchange->event->question = (Message){MSG_GET_EVENT, .about = {exchange->id}};
    exchange->event->with_log = with_log;
    exchange_plan(exchange, exchange->event->question, MSG_EVENT);
}

void begin_standings(Exchange *exchange, Parameters *parameters) {
    (void)parameters;
    begin(exchange, false);
}

void begin_bundle(Exchange *exchange, Parameters *parameters) {
    (void)parameters;
    begin(exchange, true);
}

void gather_event(Exchange *exchange, Message *answer) {
    EventDownload *download = exchange->event;
    bool is_early = download->with_log && answer->type == MSG_EVENT && !answer->event.secret;
    Problem problem;
    bool taken = event_download_take(download, answer, &problem);
    if (!taken && is_early) {
        response_pass_on_error(&exchange->response, "secret_maze", problem.text);
    } else if (!taken) {
        exchange_fail(exchange, &problem);
    } else if (download->log.length > MOST_DOWNLOAD_BYTES) {
        problem_set(&problem, "the event's log is over %d MiB", MOST_DOWNLOAD_MIB);
        exchange_refuse_size(exchange, problem.text, "event bundle");
    } else if (!download->is_whole) {
        exchange_plan(exchange, download->question, download->awaited);
    }
}

static void offer_file(Exchange *exchange, const char *content_type, const char *ending) {
    Response *response = &exchange->response;
    response->status = 200;
    response->content_type = content_type;
    snprintf(response->file_name, sizeof response->file_name, "event-%.8s%s",
             event_download_page(exchange->event)->summary.id, ending);
}

void give_standings(Exchange *exchange) {
    json_t *rows = event_download_standings(exchange->event);
    columns_write_csv(event_download_columns(exchange->event, rows, &exchange->pool), rows,
                      &exchange->response.body);
    json_decref(rows);
    offer_file(exchange, "text/csv; charset=utf-8", "-standings.csv");
}

void give_bundle(Exchange *exchange) {
    Problem problem;
    if (event_download_write_bundle(exchange->event, &exchange->response.body, &problem))
        offer_file(exchange, JSON_TYPE, ".json");
    else
        exchange_fail(exchange, &problem);
}
