#include "server/core/cluster/relay.h"

#include <string.h>

#include "base/text.h"
#include "server/core/cluster/members.h"
#include "server/core/session/limits.h"
#include "server/core/session/login.h"

static void close_partner(Peer *peer) {
    Peer *partner = peer->partner;
    peer->partner = partner->partner = NULL;
    partner->on_close = NULL;
    peer_close(partner);
}

void relay_start(Cluster *cluster, Peer *peer, const Member *to, Blob first) {
    const ClusterConfig *config = &cluster->runtime->config.cluster;
    const Remote *remote = &peer->usage->remote;
    Relayed relayed = {
        .token = cluster->relay_token.text,
        .address = remote->address,
        .loopback = remote->is_loopback,
        .spectator = remote->kind == PEER_WEB_SPECTATOR,
        .browser = peer->is_browser,
        .https = peer->used_https,
        .ssh = peer->is_ssh,
        .ssh_key = peer->ssh_key.is_set ? peer->ssh_key.hash : NULL,
        .ssh_key_count = DIGEST_BYTES,
        .fingerprint = peer->fingerprint.text,
        .nonce = peer->nonce.text,
    };
    if (peer->on_close) /* A web spectator lets go of its player. */
        peer->on_close(peer);
    Peer *onward = peer_new(peer->table, 0, &(Remote){"another server", .is_loopback = true});
    onward->link =
        config->dial(config->pump, to->status.address, to->status.fingerprint, onward->id);
    onward->is_dialled = true;
    runtime_cancel_deadline(peer->runtime, &peer->timeout); /* The other server watches it now. */
    peer->partner = onward;
    onward->partner = peer;
    peer->on_close = onward->on_close = close_partner;
    peer_send(onward, &(Message){MSG_RELAYED, .relayed = relayed});
    peer_write(onward, first.bytes, first.length);
    cluster->runtime->totals.relays++;
}

/* Until the other server has answered, what the client sends waits in memory. */
void relay_forward(Peer *peer, const uint8_t *bytes, size_t size) {
    enum { MOST_BEFORE_ANSWER = 16 };
    if (peer->is_dialled)
        runtime_cancel_deadline(peer->runtime, &peer->timeout);
    else if (deadline_is_set(&peer->partner->timeout) && ++peer->new_faults > MOST_BEFORE_ANSWER)
        peer_fail(peer, ERROR_FLOODING, "wait for an answer before sending more");
    peer_write(peer->partner, bytes, size);
}

/* For a server that is gone, this one serves the client, and looks for its seat. */
void handle_via(Cluster *cluster, Peer *peer, const Message *message) {
    const Member *to = members_find_at(cluster, message->via.server);
    if (to && to->id != cluster->self && member_is_responsive(to) && !peer->is_relayed &&
        !peer->is_surplus)
        relay_start(cluster, peer, to, (Blob){0});
}

static bool is_from_member(const Cluster *cluster, const Peer *peer, const char *token) {
    if (!token || peer->is_relayed || peer->is_browser || peer->is_ssh || !peer_is_trusted(peer))
        return false;
    Token hash = token_from_text(token);
    for (size_t i = 0; i < cluster->member_count; i++)
        if (strcmp(cluster->members[i].status.relay_token_hash, hash.text) == 0)
            return true;
    return false;
}

/* From here on, the limits of the client's address apply, and not those of the other server's. */
void handle_relayed(Cluster *cluster, Peer *peer, const Message *message) {
    const Relayed *relayed = &message->relayed;
    if (!is_from_member(cluster, peer, relayed->token)) {
        peer_fail(peer, ERROR_FORBIDDEN, "only another server of the cluster may relay");
        return;
    }
    Remote remote = {
        .is_loopback = relayed->loopback,
        .kind = relayed->spectator ? PEER_WEB_SPECTATOR : PEER_PLAYER,
        .is_browser = relayed->browser,
        .used_https = relayed->https,
        .is_ssh = relayed->ssh,
        .ssh_key = relayed->ssh_key_count == DIGEST_BYTES ? relayed->ssh_key : NULL,
    };
    text_copy(remote.address, sizeof remote.address, relayed->address);
    limits_refund(peer, ALLOW_CONNECTIONS);
    peer_set_remote(peer, &remote);
    peer->is_relayed = true;
    text_copy(peer->fingerprint.text, sizeof peer->fingerprint.text, relayed->fingerprint);
    text_copy(peer->nonce.text, sizeof peer->nonce.text, relayed->nonce);
    peer->handling = MSG_COUNT;
    login_admit(cluster->admin->players, peer);
}
