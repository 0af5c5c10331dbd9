/* How many connections and requests the web takes, from one address and in all. */
#pragma once

#include "base/hash_map.h"
#include "server/web/config.h"
#include "server/web/request.h"

typedef struct AddressUsage AddressUsage;

typedef struct {
    const WebConfig *config;
    uint32_t connections;
    Rate requests;
    HashMap addresses;
    TAILQ_HEAD(, AddressUsage) unused; /* the addresses with no connection, the oldest first */
} WebLimits;

void web_limits_init(WebLimits *limits, const WebConfig *config);
void web_limits_free(WebLimits *limits);

/* Returns a refusal, or else NULL and counts the connection: then pair with web_limits_release.
 * `*usage` stays NULL for an address that is not limited. */
const HttpRefusal *web_limits_admit(WebLimits *limits, const Address *address,
                                    AddressUsage **usage);
void web_limits_release(WebLimits *limits, AddressUsage *usage);

/* Counts a request, and returns NULL if it may be served. */
const HttpRefusal *web_limits_check_request(WebLimits *limits, AddressUsage *usage,
                                            const char *path);
