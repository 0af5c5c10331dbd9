#include "server/core/session/access.h"

#include "base/memory.h"
#include "base/name.h"

typedef struct {
    AccessRule rule;
    Pool pool;
} HeldRule;

static void held_free(HeldRule *held) {
    pool_free(&held->pool);
    free(held);
}

static bool is_in_force(const AccessList *list, const HeldRule *held) {
    return held && (held->rule.until == 0 || held->rule.until > runtime_date(list->runtime));
}

bool access_remove(AccessList *list, AccessKind kind, const char *subject) {
    HeldRule *held = hash_map_get(&list->rules[kind], subject);
    bool was_in_force = is_in_force(list, held);
    if (held) {
        hash_map_remove(&list->rules[kind], subject);
        held_free(held);
    }
    return was_in_force;
}

void access_put(AccessList *list, const AccessRule *rule) {
    HeldRule *held = MEM_NEW(HeldRule);
    held->rule = access_rule_copy(rule, &held->pool);
    access_remove(list, rule->kind, rule->subject);
    hash_map_add(&list->rules[rule->kind], held->rule.subject, held);
}

const AccessRule *access_find(const AccessList *list, AccessKind kind, const char *subject) {
    const HeldRule *held = hash_map_get(&list->rules[kind], subject);
    return is_in_force(list, held) ? &held->rule : NULL;
}

const AccessRule *access_find_name(const AccessList *list, AccessKind kind, const char *name) {
    char *key = name_key(name);
    const AccessRule *rule = access_find(list, kind, key);
    free(key);
    return rule;
}

const AccessRule *access_next(const AccessList *list, AccessKind kind, size_t *cursor) {
    for (const HeldRule *held; (held = hash_map_next(&list->rules[kind], cursor));)
        if (is_in_force(list, held))
            return &held->rule;
    return NULL;
}

void access_free(AccessList *list) {
    for (AccessKind kind = 0; kind < ACCESS_KINDS; kind++) {
        size_t cursor = 0;
        for (HeldRule *held; (held = hash_map_next(&list->rules[kind], &cursor));)
            held_free(held);
        hash_map_free(&list->rules[kind]);
    }
}

Problem access_explain(const AccessRule *rule, const char *what) {
    Problem sentence;
    problem_set(&sentence, "%s", what);
    if (rule->until)
        problem_set(&sentence, "%s until %s UTC", sentence.text, date_minute(rule->until).text);
    if (rule->reason)
        problem_set(&sentence, "%s: %s", sentence.text, rule->reason);
    return sentence;
}
