#include "server/web/limits.h"

#include "net/loop.h"

/* The total rate of requests grows with the number of connections that the host allows. */
enum { BURST_PER_CONNECTION = 8, RATE_PER_CONNECTION = 2, FEWEST_CONNECTIONS = 50 };

static const HttpRefusal SERVER_FULL = {503, "server_full",
                                        "the server is full: try again in a while"};
static const HttpRefusal ADDRESS_FULL = {
    429, "too_many_connections",
    "too many connections come from your address: close some, or try again in a while"};
static const HttpRefusal SERVER_TOO_FAST = {
    429, "too_many_requests", "the server is getting too many requests: try again in a moment"};
static const HttpRefusal ADDRESS_TOO_FAST = {429, "too_many_requests",
                                             "slow down: too many requests come from your address"};

const HttpRefusal *web_limits_admit_address(WebLimits *limits, const Address *address,
                                            AddressUsage **usage) {
    const Limits *allowed = &limits->config->limits;
    Remote remote = {.kind = PEER_WEB_SPECTATOR};
    address_limit_key(address->host, remote.address, sizeof remote.address);
    if (*usage)
        address_usage_release(*usage);
    bool is_limited = allowed->limits_loopback || !address_is_loopback(address);
    *usage = is_limited ? server_hold_http_address(limits->server, &remote) : NULL;
    return *usage && (*usage)->connections > allowed->max_connections_per_address ? &ADDRESS_FULL
                                                                                  : NULL;
}

const HttpRefusal *web_limits_admit(WebLimits *limits, const Address *address,
                                    AddressUsage **usage) {
    const HttpRefusal *refusal = address ? web_limits_admit_address(limits, address, usage) : NULL;
    if (++limits->connections > limits->config->max_connections && !refusal)
        refusal = &SERVER_FULL;
    if (refusal)
        web_limits_release(limits, *usage);
    return refusal;
}

void web_limits_release(WebLimits *limits, AddressUsage *usage) {
    limits->connections--;
    if (usage)
        address_usage_release(usage);
}

/* A Rate allows at most one request a tick, so this one is given a faster clock. */
static bool total_allows(WebLimits *limits) {
    uint32_t connections = max_u32(limits->config->max_connections, FEWEST_CONNECTIONS);
    uint64_t ticks = loop_now() * connections * RATE_PER_CONNECTION / 1000;
    return rate_allows(&limits->requests, (RateLimit){connections * BURST_PER_CONNECTION, 1},
                       ticks);
}

/* Monitoring must work during a flood, so it counts only against its own address. */
const HttpRefusal *web_limits_check_request(WebLimits *limits, AddressUsage *usage,
                                            const char *path) {
    if (usage && !rate_allows(&usage->rates[ALLOW_MESSAGES],
                              limits->config->limits.per_address[ALLOW_MESSAGES], loop_now()))
        return &ADDRESS_TOO_FAST;
    bool is_monitoring = strcmp(path, "/healthz") == 0 || strcmp(path, "/metrics") == 0;
    return is_monitoring || total_allows(limits) ? NULL : &SERVER_TOO_FAST;
}
