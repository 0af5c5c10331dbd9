#include "base/renames.h"

#include <stdlib.h>

#include "base/name.h"

typedef struct {
    const char *current;
    const NameKey *keys;
} Renamed;

static Renamed *find(const Renames *renames, const char *name) {
    if (renames->by_key.count == 0)
        return NULL;
    char *key = name_key(name);
    Renamed *renamed = hash_map_get(&renames->by_key, key);
    free(key);
    return renamed;
}

static void add_name(Renames *renames, Renamed *renamed, const char *name) {
    if (find(renames, name))
        return;
    char *key = name_key(name);
    NameKey added = {pool_text(&renames->pool, key), renamed->keys};
    renamed->keys = pool_copy(&renames->pool, &added, sizeof added);
    hash_map_add(&renames->by_key, added.key, renamed);
    free(key);
}

void renames_add(Renames *renames, const char *from, const char *to) {
    Renamed *renamed = find(renames, from);
    renamed = renamed ? renamed : find(renames, to);
    renamed = renamed ? renamed : POOL_ARRAY(&renames->pool, 1, Renamed);
    renamed->current = pool_text(&renames->pool, to);
    add_name(renames, renamed, from);
    add_name(renames, renamed, to);
}

const char *renames_current(const Renames *renames, const char *name) {
    const Renamed *renamed = find(renames, name);
    return renamed ? renamed->current : name;
}

const NameKey *renames_keys(const Renames *renames, const char *key) {
    const Renamed *renamed = hash_map_get(&renames->by_key, key);
    return renamed ? renamed->keys : NULL;
}

void *renames_look_up(const Renames *renames, const HashMap *map, const char *key) {
    void *item = hash_map_get(map, key);
    for (const NameKey *other = renames && !item ? renames_keys(renames, key) : NULL;
         other && !item; other = other->next)
        item = hash_map_get(map, other->key);
    return item;
}

void renames_free(Renames *renames) {
    hash_map_free(&renames->by_key);
    pool_free(&renames->pool);
}
