#include "server/core/cluster/redirect.h"

#include "server/core/cluster/members.h"

void redirect_send(Cluster *cluster, Peer *peer, const Member *to, Blob request) {
    static const Refusal WHY = {ERROR_MOVED, "you went to another server"};
    Player *player = peer->player;
    if (player && request.length > 0)
        queue_remove(cluster->queue, player, WHY);
    if (player && player->seat)
        player->table->seats->remove(player->seat, WHY.code, WHY.message);
    Redirect redirect = {
        {to->status.address, to->status.fingerprint}, request.bytes, (uint32_t)request.length};
    peer_send(peer, &(Message){MSG_REDIRECT, .redirect = redirect});
    peer_close(peer);
    cluster->runtime->totals.redirects++;
}

void redirect_explain(Peer *peer, const Member *to) {
    Problem sentence;
    problem_set(&sentence, "that is on another of this community's servers: use the address %s",
                to->status.address);
    peer_refuse_with(peer, ERROR_ELSEWHERE,
                     (Error){.message = sentence.text, .address = to->status.address});
}

/* A client enters the queue again whenever it has reconnected. The wait keeps a queue at the edge
 * of its server's limit from going to and fro. */
void redirect_queue(Cluster *cluster) {
    enum { AFTER_MS = 3000 };
    const Member *home = members_find(cluster, members_choose_for_matchmaking(cluster));
    size_t cursor = 0;
    for (Player *player; home && home->id != cluster->self &&
                         (player = queue_next_waiting(cluster->queue, AFTER_MS, &cursor));)
        if (player->peer && player->peer->follows_redirects &&
            (!player->seat || player->seat->room->phase != PHASE_RACING))
            redirect_send(cluster, player->peer, home, (Blob){0});
}
