/* The access rules in force: bans, mutes and granted roles. The wire and the database call them
 * "marks". */
#pragma once

#include "base/hash_map.h"
#include "server/core/runtime/runtime.h"

typedef struct {
    const Runtime *runtime;
    HashMap rules[ACCESS_KINDS]; /* by subject */
} AccessList;

/* Copies the rule, replacing any of the same kind and subject. */
void access_put(AccessList *list, const AccessRule *rule);

/* Returns whether a rule was in force. */
bool access_remove(AccessList *list, AccessKind kind, const char *subject);

/* Returns NULL unless a rule is in force. */
const AccessRule *access_find(const AccessList *list, AccessKind kind, const char *subject);

/* The same for a name as it was typed, and not its key. */
const AccessRule *access_find_name(const AccessList *list, AccessKind kind, const char *name);

/* Walks the rules in force, from `*cursor` = 0 until NULL. */
const AccessRule *access_next(const AccessList *list, AccessKind kind, size_t *cursor);

void access_free(AccessList *list);

/* Gives "you are banned until ...: reason", for a `what` such as "you are banned". */
Problem access_explain(const AccessRule *rule, const char *what);
