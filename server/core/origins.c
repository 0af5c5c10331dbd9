#include "server/core/origins.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

static void forget(void *owner) {
    Origin *origin = owner;
    hash_map_remove(&origin->server->origins, origin->key);
    free(origin);
}

Origin *origin_hold(Server *server, const Remote *remote) {
    char key[ORIGIN_KEY_SIZE];
    snprintf(key, sizeof key, "%s%s", remote->is_web ? "web " : "", remote->address);
    Origin *origin = hash_map_get(&server->origins, key);
    if (!origin) {
        origin = MEM_NEW(Origin);
        *origin = (Origin){server, *remote, .forget = {.expire = forget, .owner = origin}};
        memcpy(origin->key, key, sizeof key);
        hash_map_add(&server->origins, origin->key, origin);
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
    for (Origin *origin; (origin = hash_map_next(&server->origins, &cursor));) {
        deadlines_cancel(&server->deadlines, &origin->forget);
        free(origin);
    }
    hash_map_free(&server->origins);
}
