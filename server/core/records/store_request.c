#include "server/core/records/store_request.h"

#include "protocol/codec.h"

/* Saves wait behind queries, and each answer takes memory, so few queries may be out at once. */
enum { MOST_QUERIES = 256, MOST_QUERIES_OF_AN_ADDRESS = 64, MOST_QUERIES_OF_A_PEER = 16 };

void store_request_answer(PeerTable *peers, StoreJob *job) {
    Peer *peer = slots_get(&peers->all, job->callback.owner);
    peers->queries_out--;
    if (!peer)
        return;
    peer->queries_out--;
    peer->usage->queries_out--;
    if (job->refusal)
        peer_send_error(
            peer, job->refusal,
            (Error){.message = job->problem.text, .about = MESSAGE_SCHEMAS[job->request].name});
    else
        peer_send(peer, &job->reply);
}

static void answer(void *peers, StoreJob *job) {
    store_request_answer(peers, job);
}

StoreJob *store_request(Peer *peer, StoreJobKind kind) {
    peer->queries_out++;
    peer->usage->queries_out++;
    peer->table->queries_out++;
    StoreJob *job =
        runtime_add_store_job(peer->runtime, kind, (StoreCallback){answer, peer->table, peer->id});
    job->request = peer->handling;
    return job;
}

static Refusal check_load(const Peer *peer) {
    if (peer->queries_out >= MOST_QUERIES_OF_A_PEER)
        return (Refusal){ERROR_TOO_MANY_REQUESTS, "wait: 16 of your requests are unanswered"};
    if (peer->table->queries_out >= MOST_QUERIES ||
        (address_is_limited(peer->usage) && peer->usage->queries_out >= MOST_QUERIES_OF_AN_ADDRESS))
        return (Refusal){ERROR_STORE_BUSY,
                         "the server is busy with other queries: try again in a moment"};
    return runtime_check_store(peer->runtime);
}

StoreJob *store_request_limited(Peer *peer, StoreJobKind kind) {
    return peer_passes(peer, check_load(peer)) ? store_request(peer, kind) : NULL;
}
