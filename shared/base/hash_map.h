/* A hash table from text to items. It owns neither: a key must last as long as its entry. */
#pragma once

#include "base/common.h"

typedef struct {
    const char *key; /* NULL in a free entry */
    void *item;
} HashMapEntry;

/* All zeroes is an empty table. Where users choose the keys, set a secret `salt` first. */
typedef struct {
    HashMapEntry *entries;
    size_t capacity;
    size_t count;
    uint64_t salt;
} HashMap;

/* The key must be new. */
void hash_map_add(HashMap *map, const char *key, void *item);

/* NULL when there is no such key. */
void *hash_map_get(const HashMap *map, const char *key);

/* The key must be there. */
void hash_map_remove(HashMap *map, const char *key);

/* Walks the items from `*cursor` = 0 until NULL. None may be added or removed on the way. */
void *hash_map_next(const HashMap *map, size_t *cursor);

void hash_map_free(HashMap *map);
