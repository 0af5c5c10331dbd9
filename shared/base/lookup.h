/* A hash table from text to items. It owns neither: a key must last as long as its entry. */
#pragma once

#include "base/common.h"

typedef struct {
    const char *key; /* NULL in a free entry */
    void *item;
} LookupEntry;

/* All zeroes is an empty table. Where users choose the keys, set a secret `salt` first. */
typedef struct {
    LookupEntry *entries;
    size_t capacity;
    size_t count;
    uint64_t salt;
} Lookup;

/* The key must be new. */
void lookup_add(Lookup *lookup, const char *key, void *item);

/* NULL when there is no such key. */
void *lookup_get(const Lookup *lookup, const char *key);

/* The key must be there. */
void lookup_remove(Lookup *lookup, const char *key);

/* Walks the items from `*cursor` = 0 until NULL. None may be added or removed on the way. */
void *lookup_next(const Lookup *lookup, size_t *cursor);

void lookup_free(Lookup *lookup);
