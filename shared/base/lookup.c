#include "base/lookup.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"

static size_t home_of(const Lookup *lookup, const char *key) {
    uint64_t hash = lookup->salt;
    for (; *key; key++) {
        hash = (hash ^ (uint8_t)*key) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (size_t)hash & (lookup->capacity - 1);
}

static size_t after(const Lookup *lookup, size_t index) {
    return (index + 1) & (lookup->capacity - 1);
}

/* Where the key is, or the free entry where it would go. */
static size_t probe(const Lookup *lookup, const char *key) {
    size_t index = home_of(lookup, key);
    while (lookup->entries[index].key && strcmp(lookup->entries[index].key, key) != 0)
        index = after(lookup, index);
    return index;
}

static void double_capacity(Lookup *lookup) {
    Lookup old = *lookup;
    lookup->capacity = old.capacity ? old.capacity * 2 : 16;
    lookup->entries = mem_array(lookup->capacity, sizeof(LookupEntry));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            lookup->entries[probe(lookup, old.entries[i].key)] = old.entries[i];
    free(old.entries);
}

void lookup_add(Lookup *lookup, const char *key, void *item) {
    if (lookup->count * 2 >= lookup->capacity)
        double_capacity(lookup);
    LookupEntry *entry = &lookup->entries[probe(lookup, key)];
    assert(!entry->key);
    *entry = (LookupEntry){key, item};
    lookup->count++;
}

void *lookup_get(const Lookup *lookup, const char *key) {
    return lookup->count ? lookup->entries[probe(lookup, key)].item : NULL;
}

void lookup_remove(Lookup *lookup, const char *key) {
    size_t index = probe(lookup, key);
    assert(lookup->entries[index].key);
    lookup->entries[index] = (LookupEntry){0};
    lookup->count--;

    /* The gap would hide the entries that probed past it, so they are placed again. */
    for (index = after(lookup, index); lookup->entries[index].key; index = after(lookup, index)) {
        LookupEntry entry = lookup->entries[index];
        lookup->entries[index] = (LookupEntry){0};
        lookup->entries[probe(lookup, entry.key)] = entry;
    }
}

void *lookup_next(const Lookup *lookup, size_t *cursor) {
    while (*cursor < lookup->capacity)
        if (lookup->entries[(*cursor)++].key)
            return lookup->entries[*cursor - 1].item;
    return NULL;
}

void lookup_free(Lookup *lookup) {
    free(lookup->entries);
    *lookup = (Lookup){0};
}
