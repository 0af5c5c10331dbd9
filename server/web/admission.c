#include "server/web/admission.h"

#include "base/memory.h"
#include "net/loop.h"

/* The total rate grows with the audience that the host has made room for. */
enum { BURST_OF_A_CONNECTION = 8, RATE_OF_A_CONNECTION = 2, SMALLEST_AUDIENCE = 50 };

typedef struct {
    char text[48];
} OriginText;

/* An address, remembered as long as a limit needs it. */
struct Household {
    Web *web;
    OriginText origin;
    uint32_t connections;
    Rate requests;
    Deadline forget;
};

static bool is_limited(const Web *web, const Address *address) {
    return web->config.limits.limits_loopback || !address_is_loopback(address);
}

static OriginText origin_of(const Address *address) {
    OriginText origin = {""};
    address_origin(address->host, origin.text, sizeof origin.text);
    return origin;
}

HttpRefusal admission_objection_to_connection(const Web *web, const Address *address) {
    const Household *household = hash_map_get(&web->households, origin_of(address).text);
    if (household && is_limited(web, address) &&
        household->connections >= web->config.limits.max_connections_per_address)
        return (HttpRefusal){
            429, "too_many_connections",
            "too many connections come from your address: close some, or try again in a while"};
    if (web->visitors.count >= web->config.max_connections)
        return (HttpRefusal){503, "server_full", "the server is full: try again in a while"};
    return (HttpRefusal){0};
}

static void forget(void *owner) {
    Household *household = owner;
    hash_map_remove(&household->web->households, household->origin.text);
    free(household);
}

Household *admission_hold(Web *web, const Address *address) {
    if (!is_limited(web, address))
        return NULL;
    OriginText origin = origin_of(address);
    Household *household = hash_map_get(&web->households, origin.text);
    if (!household) {
        household = MEM_NEW(Household);
        *household = (Household){web, origin, .forget = {forget, household}};
        hash_map_add(&web->households, household->origin.text, household);
    }
    agenda_cancel(&web->agenda, &household->forget);
    household->connections++;
    return household;
}

/* Forgotten any sooner, it would get a fresh allowance by reconnecting. */
void admission_release(Household *household) {
    if (household && --household->connections == 0)
        agenda_set(&household->web->agenda, &household->forget, household->requests.full_at);
}

/* A Rate allows one for each tick at most, so this one's clock ticks once for each request. */
static bool total_allows(Web *web) {
    uint32_t audience = max_u32(web->config.max_connections, SMALLEST_AUDIENCE);
    uint64_t ticks = loop_now() * audience * RATE_OF_A_CONNECTION / 1000;
    return rate_allows(&web->requests, (RateLimit){audience * BURST_OF_A_CONNECTION, 1}, ticks);
}

HttpRefusal admission_objection_to_request(Visitor *visitor, bool is_monitoring) {
    Web *web = visitor->web;
    RateLimit of_address = web->config.limits.per_address[ALLOW_MESSAGES];
    if (visitor->household && !rate_allows(&visitor->household->requests, of_address, loop_now()))
        return (HttpRefusal){429, "too_many_requests",
                             "slow down: too many requests come from your address"};
    if (!is_monitoring && !total_allows(web))
        return (HttpRefusal){429, "too_many_requests",
                             "the server is getting too many requests: try again in a moment"};
    return (HttpRefusal){0};
}

void admission_free(Web *web) {
    size_t cursor = 0;
    for (Household *household; (household = hash_map_next(&web->households, &cursor));) {
        agenda_cancel(&web->agenda, &household->forget);
        free(household);
    }
    hash_map_free(&web->households);
}
