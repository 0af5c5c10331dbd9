#include "server/core/cluster/status.h"

#include "protocol/report.h"
#include "server/core/session/limits.h"

ServerStatus status_describe(const Cluster *cluster, Pool *pool) {
    const Runtime *runtime = cluster->runtime;
    const ServerConfig *config = &runtime->config;
    const Admin *admin = cluster->admin;
    Warnings warnings = limits_warnings(admin->peers);
    Buffer text = {0};
    bool is_unwell = warnings_describe(&warnings, &text);
    ServerStatus status = {
        .address = config->cluster.address,
        .fingerprint = config->cluster.fingerprint.text,
        .version = config->cluster.version,
        .relay_token_hash = pool_text(pool, token_from_text(cluster->relay_token.text).text),
        .admin_token_hash = pool_text(pool, token_from_text(config->admin_token).text),
        .uptime_s = (uint32_t)((runtime->now - admin->started_at) / 1000),
        .connections = (uint32_t)admin->peers->all.count,
        .max_connections = config->limits.max_connections,
        .players = (uint32_t)admin->players->by_session.count,
        .online_version = admin->players->online_version,
        .rooms = (uint32_t)admin->rooms->all.count,
        .max_rooms = config->limits.max_rooms,
        .races = admin->rooms->racing,
        .store_queue = (uint32_t)runtime->store_jobs_out,
        .is_draining = runtime->is_draining,
        .warnings = pool_text(pool, is_unwell ? buffer_text(&text) : "none"),
    };
    buffer_free(&text);
    for (size_t i = 0; i < admin->events->stored_count; i++) {
        const LiveEvent *live = admin->events->stored[i];
        status.open_events += !live->event.closed && !live->is_copy;
    }
    return status;
}

#define COLUMNS \
    "server started uptime_s connections players rooms races open_events store_queue warnings"

/* A server that is in no cluster leaves out the last three columns. */
static void add_row(ReportDraft *draft, const Cluster *cluster, const ServerStatus *status,
                    uint32_t silent_ms) {
    const Runtime *runtime = cluster->runtime;
    report_add_row(draft, cluster->self ? "ssuuuuuuusssu" : "ssuuuuuuus",
                   runtime->config.records->server_id.text,
                   date_iso(runtime_date(runtime) - status->uptime_s).text, status->uptime_s,
                   status->connections, status->players, status->rooms, status->races,
                   status->open_events, status->store_queue, status->warnings, status->address,
                   status->version, silent_ms);
}

void handle_admin_status(Cluster *cluster, Peer *peer, const Message *message) {
    (void)message;
    Pool pool = {0};
    ReportDraft draft =
        report_begin(&pool, 0, cluster->self ? COLUMNS " address version silent_ms" : COLUMNS);
    ServerStatus own = status_describe(cluster, &pool);
    add_row(&draft, cluster, &own, 0);
    for (size_t i = 0; i < cluster->member_count; i++)
        if (cluster->members[i].id != cluster->self)
            add_row(&draft, cluster, &cluster->members[i].status, cluster->members[i].silent_ms);
    peer_send(peer, &(Message){MSG_REPORT, .report = draft.report});
    pool_free(&pool);
}
