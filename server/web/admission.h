/* How many connections and requests the web takes, from one address and in all. */
#pragma once

#include "server/web/reply.h"

/* Has no status if one more connection may come from there. */
HttpRefusal admission_objection_to_connection(const Web *web, const Address *address);

/* Counts a connection. Pair with admission_release. NULL for an address that is not limited. */
Household *admission_hold(Web *web, const Address *address);
void admission_release(Household *household);

/* Spends one request. Monitoring must work during a flood, so it is charged only to its address. */
HttpRefusal admission_objection_to_request(Visitor *visitor, bool is_monitoring);

/* Once no connection is left. */
void admission_free(Web *web);
