#include "server/core/session/address_usage.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

static void forget(void *owner) {
    AddressUsage *usage = owner;
    hash_map_remove(usage->table, usage->key);
    free(usage);
}

AddressUsage *address_usage_hold(Runtime *runtime, HashMap *table, const Remote *remote) {
    AddressUsage *usage;
    char key[sizeof usage->key];
    snprintf(key, sizeof key, "%d %d %s", (int)remote->kind, remote->is_loopback, remote->address);
    usage = hash_map_get(table, key);
    if (!usage) {
        usage = MEM_NEW(AddressUsage);
        *usage = (AddressUsage){runtime, table, *remote, .forget = {forget, usage}};
        usage->remote.ssh_key = NULL;
        memcpy(usage->key, key, sizeof key);
        hash_map_add(table, usage->key, usage);
    }
    runtime_cancel_deadline(runtime, &usage->forget);
    usage->connections++;
    return usage;
}

/* An address is remembered until its allowances have refilled, so reconnecting gains nothing. */
void address_usage_release(AddressUsage *usage) {
    if (--usage->connections > 0)
        return;
    Millis full_at = 0;
    for (Allowance kind = 0; kind < ALLOWANCE_KINDS; kind++)
        full_at = usage->rates[kind].full_at > full_at ? usage->rates[kind].full_at : full_at;
    if (full_at > usage->runtime->now)
        deadlines_set(&usage->runtime->deadlines, &usage->forget, full_at);
    else
        forget(usage);
}

void address_usage_free_all(HashMap *table) {
    size_t cursor = 0;
    for (AddressUsage *usage; (usage = hash_map_next(table, &cursor));) {
        runtime_cancel_deadline(usage->runtime, &usage->forget);
        free(usage);
    }
    hash_map_free(table);
}
