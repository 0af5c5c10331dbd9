#include "server/web/routes.h"

#include <string.h>

#include "net/loop.h"
#include "server/web/admission.h"
#include "server/web/desk.h"
#include "server/web/metrics.h"

static const HttpRefusal NOT_FOUND = {404, "no_such_route", "there is no such page or route"};

static bool is_at(const WebQuery *query, const char *path) {
    return strcmp(query->path, path) == 0;
}

static void tell_health(Visitor *visitor) {
    bool is_stopping = server_metrics(visitor->web->pump->server).is_stopping;
    Response response = {is_stopping ? 503 : 200, "text/plain; charset=utf-8"};
    buffer_add_text(&response.body, is_stopping ? "stopping\n" : "ok\n");
    reply_with(visitor, &response);
}

static void tell_metrics(Visitor *visitor) {
    Response response = {200, "text/plain; version=0.0.4; charset=utf-8"};
    metrics_print(visitor->web, &response.body);
    reply_with(visitor, &response);
}

static void ask_desk(Visitor *visitor, Request *request) {
    request->version = visitor->web->config.version;
    request->join_line = visitor->web->config.join_line;
    request->keeps_records = visitor->web->config.keeps_records;
    request->date = (Date)(loop_date_ms() / 1000);
    desk_take(visitor, request);
}

static void send_asset(Visitor *visitor, const char *path, const char *cached_tags) {
    const Asset *asset = asset_at(path);
    if (asset)
        reply_with_asset(visitor, asset,
                         strstr(cached_tags, asset->tag) || strcmp(cached_tags, "*") == 0);
    else
        reply_with_refusal(visitor, NOT_FOUND);
}

void routes_answer(Visitor *visitor, WebQuery *query, const char *cached_tags) {
    visitor->manner.is_for_programs = strncmp(query->path, "/api/", strlen("/api/")) == 0;
    HttpRefusal too_soon = admission_objection_to_request(visitor, is_at(query, "/healthz") ||
                                                                       is_at(query, "/metrics"));
    visitor->must_rest = too_soon.status != 0;
    if (too_soon.status)
        reply_with_refusal(visitor, too_soon);
    else if (query->refusal.status)
        reply_with_refusal(visitor, query->refusal);
    else if (visitor->manner.is_for_programs)
        ask_desk(visitor, &query->request);
    else if (is_at(query, "/healthz"))
        tell_health(visitor);
    else if (is_at(query, "/metrics"))
        tell_metrics(visitor);
    else if (is_at(query, "/live"))
        reply_with_refusal(visitor, (HttpRefusal){400, "bad_request",
                                                  "/live is a WebSocket: a proxy must pass on the "
                                                  "Upgrade and Connection headers"});
    else
        send_asset(visitor, query->path, cached_tags);
}

HttpRefusal routes_objection_to_upgrade(Visitor *visitor, const WebQuery *query) {
    HttpRefusal too_soon = admission_objection_to_request(visitor, false);
    return too_soon.status || is_at(query, "/live") ? too_soon : NOT_FOUND;
}
