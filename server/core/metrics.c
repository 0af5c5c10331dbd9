#include "server/core/metrics.h"

void metrics_count_refusal(Server *server, const char *code) {
    server->totals.refusals[error_code_named(code)]++;
}

ServerMetrics server_metrics(const Server *server) {
    ServerMetrics metrics = {
        .connections = server->peers.count - server->web_spectators,
        .players = server->players_by_session.count,
        .store_queue = server->errands_out,
        .is_stopping = server->is_draining || server->is_stopping,
        .totals = &server->totals,
    };
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&server->rooms, &cursor));)
        metrics.rooms[room->phase]++;
    return metrics;
}
