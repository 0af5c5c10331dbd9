#include "server/web/limits.h"

#include "base/memory.h"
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

struct AddressUsage {
    char key[48];
    uint32_t connections;
    Rate requests;
    TAILQ_ENTRY(AddressUsage) entry;
};

void web_limits_init(WebLimits *limits, const WebConfig *config) {
    *limits = (WebLimits){config};
    memcpy(&limits->addresses.salt, token_secret().text, sizeof limits->addresses.salt);
    TAILQ_INIT(&limits->unused);
}

/* An address is kept until its allowance is full again, or reconnecting would refill it. */
static void forget_unused(WebLimits *limits, Millis now) {
    AddressUsage *usage = TAILQ_FIRST(&limits->unused);
    for (AddressUsage *next; usage && usage->requests.full_at <= now; usage = next) {
        next = TAILQ_NEXT(usage, entry);
        TAILQ_REMOVE(&limits->unused, usage, entry);
        hash_map_remove(&limits->addresses, usage->key);
        free(usage);
    }
}

void web_limits_free(WebLimits *limits) {
    forget_unused(limits, NEVER);
    hash_map_free(&limits->addresses);
}

static AddressUsage *usage_of(WebLimits *limits, const Address *address) {
    AddressUsage fresh = {""};
    address_limit_key(address->host, fresh.key, sizeof fresh.key);
    forget_unused(limits, loop_now());
    AddressUsage *usage = hash_map_get(&limits->addresses, fresh.key);
    if (!usage) {
        usage = MEM_NEW(AddressUsage);
        *usage = fresh;
        hash_map_add(&limits->addresses, usage->key, usage);
        TAILQ_INSERT_TAIL(&limits->unused, usage, entry);
    }
    return usage;
}

const HttpRefusal *web_limits_admit(WebLimits *limits, const Address *address,
                                    AddressUsage **usage) {
    const WebConfig *config = limits->config;
    bool is_limited = config->limits.limits_loopback || !address_is_loopback(address);
    AddressUsage *found = is_limited ? usage_of(limits, address) : NULL;
    if (found && found->connections >= config->limits.max_connections_per_address)
        return &ADDRESS_FULL;
    if (limits->connections >= config->max_connections)
        return &SERVER_FULL;
    if (found && found->connections++ == 0)
        TAILQ_REMOVE(&limits->unused, found, entry);
    limits->connections++;
    *usage = found;
    return NULL;
}

void web_limits_release(WebLimits *limits, AddressUsage *usage) {
    limits->connections--;
    if (usage && --usage->connections == 0)
        TAILQ_INSERT_TAIL(&limits->unused, usage, entry);
}

/* A Rate allows at most one request a tick, so this one has a clock that is faster than real time.
 */
static bool total_allows(WebLimits *limits) {
    uint32_t connections = max_u32(limits->config->max_connections, FEWEST_CONNECTIONS);
    uint64_t ticks = loop_now() * connections * RATE_PER_CONNECTION / 1000;
    return rate_allows(&limits->requests, (RateLimit){connections * BURST_PER_CONNECTION, 1},
                       ticks);
}

/* Monitoring must work during a flood, so it counts only against its own address. */
const HttpRefusal *web_limits_check_request(WebLimits *limits, AddressUsage *usage,
                                            const char *path) {
    if (usage && !rate_allows(&usage->requests, limits->config->limits.per_address[ALLOW_MESSAGES],
                              loop_now()))
        return &ADDRESS_TOO_FAST;
    bool is_monitoring = strcmp(path, "/healthz") == 0 || strcmp(path, "/metrics") == 0;
    return is_monitoring || total_allows(limits) ? NULL : &SERVER_TOO_FAST;
}
