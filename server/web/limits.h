/* How many connections and requests the web takes, from one address and in all. */
#pragma once

#include "server/web/config.h"
#include "server/web/request.h"

/* Set the first two members, and leave the rest zero. */
typedef struct {
    const WebConfig *config;
    Server *server; /* keeps the count for each address */
    uint32_t connections;
    Rate requests;
} WebLimits;

/* Returns a refusal, or else NULL and counts the connection: then pair with web_limits_release.
 * `*usage` starts as NULL, and stays so for an address that is not limited. A trusted proxy's
 * `address` is NULL. */
const HttpRefusal *web_limits_admit(WebLimits *limits, const Address *address,
                                    AddressUsage **usage);

/* Counts a proxy's connection for its next visitor, in the place of the last. */
const HttpRefusal *web_limits_admit_address(WebLimits *limits, const Address *address,
                                            AddressUsage **usage);

void web_limits_release(WebLimits *limits, AddressUsage *usage);

/* Counts a request, and returns NULL if it may be served. */
const HttpRefusal *web_limits_check_request(WebLimits *limits, AddressUsage *usage,
                                            const char *path);
