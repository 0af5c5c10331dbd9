#include "server/core/records/audit.h"

#include <string.h>

#include "protocol/codec.h"

const char *audit_actor(const Player *player) {
    return player->account ? player->name : "the host";
}

AuditEntry audit_entry(const Peer *peer, const char *target, const char *detail, Pool *pool) {
    static const char PREFIX[] = "admin_";
    const char *action = MESSAGE_SCHEMAS[peer->handling].name;
    AuditEntry entry = {
        .actor = pool_text(pool, audit_actor(peer->player)),
        .by_token = peer->player->has_admin_token,
        .address = pool_text(pool, peer_address(peer)),
        .action = action + (strncmp(action, PREFIX, strlen(PREFIX)) == 0 ? strlen(PREFIX) : 0),
        .target = pool_text(pool, target),
        .detail = pool_text(pool, detail),
    };
    runtime_log(peer->runtime, LOG_INFO, "%s, from %s: %s %s", entry.actor, entry.address,
                entry.action, target ? target : "");
    return entry;
}

void audit_note(Peer *peer, const char *target, const char *detail) {
    StoreJob *job = runtime_add_store_job(peer->runtime, STORE_RECORD_ACTION, NO_CALLBACK);
    job->action.entry = audit_entry(peer, target, detail, &job->pool);
}
