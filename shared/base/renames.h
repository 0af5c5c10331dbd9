/* The names that renamed players have had. Replays and events' logs cannot be edited, so they keep
 * a former name, which is replaced whenever it is shown. */
#pragma once

#include "base/hash_map.h"
#include "base/pool.h"

typedef struct NameKey {
    const char *key;
    const struct NameKey *next;
} NameKey;

/* All zeroes is empty. Pair with renames_free. */
typedef struct {
    HashMap by_key; /* under each of a player's names */
    Pool pool;
} Renames;

/* Notes that whoever has or once had the name `from` is now called `to`. */
void renames_add(Renames *renames, const char *from, const char *to);

/* Returns `name` itself, unless it belongs to a player who was renamed. */
const char *renames_current(const Renames *renames, const char *name);

/* Lists the keys of all the names that this key's owner has had. NULL if they have had only one. */
const NameKey *renames_keys(const Renames *renames, const char *key);

/* Finds a player in a map by the key of any name that they have had. `renames` may be NULL. */
void *renames_look_up(const Renames *renames, const HashMap *map, const char *key);

void renames_free(Renames *renames);
