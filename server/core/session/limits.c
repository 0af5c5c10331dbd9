#include "server/core/session/limits.h"

#include "base/duration.h"

/* Telling an address that it connects too often costs a TLS handshake. The limit on connections
 * exists to save those, so only a few refusals are explained. */
static const RateLimit EXPLANATIONS = {.burst = 5, .interval_ms = 1000};

/* Wrong tokens count on loopback too, as another user of this machine may be guessing. */
static Rate *rate_of(Peer *peer, Allowance kind) {
    bool by_address = address_is_limited(peer->usage) || kind == ALLOW_WRONG_TOKENS;
    return by_address ? &peer->usage->rates[kind] : &peer->rates[kind];
}

static RateLimit limit_of(const Peer *peer, Allowance kind) {
    return peer->runtime->config.limits.per_address[kind];
}

bool limits_has_left(Peer *peer, Allowance kind) {
    return rate_has_one_left(rate_of(peer, kind), limit_of(peer, kind), peer->runtime->now);
}

bool limits_allow(Peer *peer, Allowance kind) {
    return rate_allows(rate_of(peer, kind), limit_of(peer, kind), peer->runtime->now);
}

void limits_charge_output(Peer *peer, size_t bytes) {
    enum { BYTES_OF_A_MESSAGE = 8192 };
    if (bytes >= BYTES_OF_A_MESSAGE)
        rate_charge(rate_of(peer, ALLOW_MESSAGES), limit_of(peer, ALLOW_MESSAGES),
                    bytes / BYTES_OF_A_MESSAGE, peer->runtime->now);
}

void limits_refund(Peer *peer, Allowance kind) {
    Rate *rate = rate_of(peer, kind);
    rate->full_at -= earliest(rate->full_at, limit_of(peer, kind).interval_ms);
}

static size_t count_connections(const PeerTable *peers) {
    return peers->all.count - peers->web_spectators - peers->surplus;
}

Warnings limits_warnings(const PeerTable *peers) {
    Warnings warnings = peers->runtime->warnings;
    warnings.applies[WARNING_SERVER_FULL] =
        count_connections(peers) >= peers->runtime->config.limits.max_connections;
    return warnings;
}

static Refusal refuse_as_full(const Peer *peer) {
    static const RateLimit ONCE_A_MINUTE = {.burst = 1, .interval_ms = 60000};
    if (rate_allows(&peer->table->full_logged, ONCE_A_MINUTE, peer->runtime->now))
        runtime_log(peer->runtime, LOG_WARN, "the server is full, and is turning players away");
    return (Refusal){ERROR_SERVER_FULL, "the server is full: try again in a while"};
}

void limits_turn_away(void *peer) {
    Refusal refusal = refuse_as_full(peer);
    peer_fail(peer, refusal.code, refusal.message);
}

/* A full server gives a few newcomers a moment to show that they are admins. */
static Refusal check_capacity(Peer *peer) {
    enum { MOST_SURPLUS = 16, SURPLUS_HELLO_MS = 2000 };
    Runtime *runtime = peer->runtime;
    if (count_connections(peer->table) <= runtime->config.limits.max_connections &&
        !runtime->warnings.applies[WARNING_NO_DESCRIPTORS])
        return NO_REFUSAL;
    if (peer->table->surplus >= MOST_SURPLUS)
        return refuse_as_full(peer);
    peer->is_surplus = true;
    peer->table->surplus++;
    peer->timeout.expire = limits_turn_away;
    runtime_set_deadline(runtime, &peer->timeout, SURPLUS_HELLO_MS);
    return NO_REFUSAL;
}

Refusal limits_check_connection(Peer *peer) {
    const Runtime *runtime = peer->runtime;
    const Limits *limits = &runtime->config.limits;

    if (!limits_allow(peer, ALLOW_CONNECTIONS))
        return (Refusal){ERROR_TOO_MANY_CONNECTIONS,
                         rate_allows(&peer->usage->explanations, EXPLANATIONS, runtime->now)
                             ? "your address is connecting too often: try again in a while"
                             : NULL};
    if (address_is_limited(peer->usage) &&
        peer->usage->connections > limits->max_connections_per_address)
        return (Refusal){
            ERROR_TOO_MANY_CONNECTIONS,
            "too many connections come from your address: close some, or try again in a while"};
    return check_capacity(peer);
}

bool limits_allow_or_refuse(Peer *peer, Allowance kind, const char *what) {
    bool allowed = limits_allow(peer, kind);
    if (!allowed)
        limits_refuse(peer, ERROR_TOO_MANY_REQUESTS, what, limit_of(peer, kind));
    return allowed;
}

void limits_refuse(Peer *peer, ErrorCode code, const char *what, RateLimit limit) {
    Problem sentence;
    problem_set(&sentence, "slow down: at most %u %s in %s", limit.burst, what,
                span_text(rate_span_s(limit)).text);
    peer_refuse(peer, code, sentence.text);
}
