#include "server/core/errands.h"

#include "server/core/origins.h"
#include "server/core/peer.h"

/* Saves wait behind queries, and each answer takes memory, so few of those may be out at once. */
enum {
    MOST_ERRANDS = 50000,
    MOST_QUERIES = 256,
    MOST_QUERIES_OF_AN_ADDRESS = 64,
    MOST_QUERIES_OF_A_PEER = 16
};

Refusal errand_objection(const Server *server) {
    if (!server->config.records)
        return (Refusal){ERROR_NO_RECORDS, "this server keeps no records"};
    if (server->errands_out >= MOST_ERRANDS)
        return (Refusal){ERROR_STORE_BUSY, "the server's disk cannot keep up"};
    return NO_REFUSAL;
}

StoreJob *errand_send(Server *server, StoreJobKind kind, SlotId owner,
                      void (*finish)(Server *server, StoreJob *job)) {
    StoreJob *job = store_job_new(kind, server_date(server));
    job->owner = owner;
    job->finish = finish;
    store_queue_add(&server->errands, job);
    server->errands_out++;
    return job;
}

void errand_answer(Server *server, StoreJob *job) {
    Peer *peer = slots_get(&server->peers, job->owner);
    server->queries_out--;
    if (!peer)
        return;
    peer->errands_out--;
    peer->origin->queries_out--;
    if (job->refusal)
        job->reply = (Message){MSG_ERROR, .error = {ERROR_NAMES[job->refusal], job->problem.text,
                                                    MESSAGE_SCHEMAS[job->request].name}};
    peer_send(peer, &job->reply);
}

StoreJob *errand_for_request(Peer *peer, StoreJobKind kind) {
    peer->errands_out++;
    peer->origin->queries_out++;
    peer->server->queries_out++;
    StoreJob *job = errand_send(peer->server, kind, peer->id, errand_answer);
    job->request = peer->handling;
    return job;
}

StoreJob *errand_for_peer(Peer *peer, StoreJobKind kind) {
    Refusal objection = errand_objection(peer->server);
    if (peer->server->queries_out >= MOST_QUERIES ||
        (origin_is_limited(peer->origin) &&
         peer->origin->queries_out >= MOST_QUERIES_OF_AN_ADDRESS))
        objection = (Refusal){ERROR_STORE_BUSY,
                              "the server is busy with other queries: try again in a moment"};
    if (peer->errands_out >= MOST_QUERIES_OF_A_PEER)
        objection = (Refusal){ERROR_TOO_MANY_REQUESTS, "wait: 16 of your requests are unanswered"};
    if (objection.code) {
        peer_refuse(peer, objection.code, objection.message);
        return NULL;
    }
    return errand_for_request(peer, kind);
}

StoreQueue server_take_store_jobs(Server *server) {
    StoreQueue taken = {0};
    store_queue_join(&taken, &server->errands);
    return taken;
}

void server_finish_store_job(Server *server, StoreJob *job, Millis now) {
    server->now = now;
    server->errands_out--;
    server->totals.store_errors += job->refusal == ERROR_STORE_FAILED;
    if (job->refusal == ERROR_STORE_FAILED)
        server_log(server, LOG_ERROR, "the store failed: %s", job->problem.text);
    if (job->finish)
        job->finish(server, job);
    store_job_free(job);
}
