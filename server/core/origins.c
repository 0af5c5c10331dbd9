#include "server/core/origins.h"

#include "base/memory.h"

static void forget(void *owner) {
    Origin *origin = owner;
    lookup_remove(&origin->server->origins, origin->remote.address);
    free(origin);
}

Origin *origin_hold(Server *server, const Remote *remote) {
    Origin *origin = lookup_get(&server->origins, remote->address);
    if (!origin) {
        origin = MEM_NEW(Origin);
        *origin = (Origin){server, *remote, .forget = {.expire = forget, .owner = origin}};
        lookup_add(&server->origins, origin->remote.address, origin);
    }
    deadlines_cancel(&server->deadlines, &origin->forget);
    origin->connections++;
    return origin;
}

/* Or else reconnecting would bring a fresh allowance. */
void origin_release(Origin *origin) {
    if (--origin->connections > 0)
        return;
    Millis rested_at = 0;
    for (Allowance kind = 0; kind < ALLOWANCE_KINDS; kind++)
        rested_at =
            origin->rates[kind].full_at > rested_at ? origin->rates[kind].full_at : rested_at;
    if (rested_at > origin->server->now)
        deadlines_set(&origin->server->deadlines, &origin->forget, rested_at);
    else
        forget(origin);
}

void origins_free(Server *server) {
    size_t cursor = 0;
    for (Origin *origin; (origin = lookup_next(&server->origins, &cursor));) {
        deadlines_cancel(&server->deadlines, &origin->forget);
        free(origin);
    }
    lookup_free(&server->origins);
}
