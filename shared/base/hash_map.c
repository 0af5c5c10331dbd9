#include "base/hash_map.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"

static size_t home_of(const HashMap *map, const char *key) {
    uint64_t hash = map->salt;
    for (; *key; key++) {
        hash = (hash ^ (uint8_t)*key) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (size_t)hash & (map->capacity - 1);
}

static size_t after(const HashMap *map, size_t index) {
    return (index + 1) & (map->capacity - 1);
}

/* Returns the index of the key, or of the free entry where it would go. */
static size_t probe(const HashMap *map, const char *key) {
    size_t index = home_of(map, key);
    while (map->entries[index].key && strcmp(map->entries[index].key, key) != 0)
        index = after(map, index);
    return index;
}

static void double_capacity(HashMap *map) {
    HashMap old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = mem_array(map->capacity, sizeof(HashMapEntry));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            map->entries[probe(map, old.entries[i].key)] = old.entries[i];
    free(old.entries);
}

void hash_map_add(HashMap *map, const char *key, void *item) {
    if (map->count * 2 >= map->capacity)
        double_capacity(map);
    HashMapEntry *entry = &map->entries[probe(map, key)];
    assert(!entry->key);
    *entry = (HashMapEntry){key, item};
    map->count++;
}

void *hash_map_get(const HashMap *map, const char *key) {
    return map->count ? map->entries[probe(map, key)].item : NULL;
}

void hash_map_remove(HashMap *map, const char *key) {
    size_t index = probe(map, key);
    assert(map->entries[index].key);
    map->entries[index] = (HashMapEntry){0};
    map->count--;

    /* The gap would hide the entries that probed past it, so they are placed again. */
    for (index = after(map, index); map->entries[index].key; index = after(map, index)) {
        HashMapEntry entry = map->entries[index];
        map->entries[index] = (HashMapEntry){0};
        map->entries[probe(map, entry.key)] = entry;
    }
}

void *hash_map_next(const HashMap *map, size_t *cursor) {
    while (*cursor < map->capacity)
        if (map->entries[(*cursor)++].key)
            return map->entries[*cursor - 1].item;
    return NULL;
}

void hash_map_free(HashMap *map) {
    free(map->entries);
    *map = (HashMap){0};
}
