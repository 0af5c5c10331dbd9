/* The names in use just now. One account may use its name on several connections. */
#pragma once

#include "base/hash_map.h"
#include "base/name.h"
#include "base/random.h"

typedef struct {
    char *key;
    uint32_t holders;
    const struct Player *guest; /* the guest who has the name without having claimed it, or NULL */
} NameUse;

/* Returns NULL if nobody uses the name. */
const NameUse *names_find(const HashMap *names, const char *name);

/* Pair with names_release. */
NameUse *names_hold(HashMap *names, const char *name);
void names_release(HashMap *names, NameUse *use);

/* Sets `name` to the first of "Ann 2", "Ann 3"... that is not in use, counting on from `*number`.
 */
void names_number(const HashMap *names, Random *random, const char *stem, uint32_t *number,
                  char name[NAME_SIZE]);

/* What a player with no name is called. With or without a number, it can never be claimed. */
const char *names_anonymous(bool bot);
bool names_is_anonymous(const char *name);
