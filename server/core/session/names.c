#include "server/core/session/names.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "game/settings.h"

enum { NUMBERS_IN_ORDER = MAX_RACERS, RANDOM_NUMBERS = 1000000 };

const NameUse *names_find(const HashMap *names, const char *name) {
    char *key = name_key(name);
    const NameUse *use = hash_map_get(names, key);
    free(key);
    return use;
}

NameUse *names_hold(HashMap *names, const char *name) {
    char *key = name_key(name);
    NameUse *use = hash_map_get(names, key);
    if (use) {
        free(key);
    } else {
        use = MEM_NEW(NameUse);
        use->key = key;
        hash_map_add(names, key, use);
    }
    use->holders++;
    return use;
}

void names_release(HashMap *names, NameUse *use) {
    if (!use || --use->holders > 0)
        return;
    hash_map_remove(names, use->key);
    free(use->key);
    free(use);
}

/* When very many share a name the number is random, so the search stays short. */
void names_number(const HashMap *names, Random *random, const char *stem, uint32_t *number,
                  char name[NAME_SIZE]) {
    do {
        *number = max_u32(*number + 1, 2);
        bool in_order = *number <= NUMBERS_IN_ORDER;
        name_with_number(stem, in_order ? *number : random_below(random, RANDOM_NUMBERS), name);
    } while (names_find(names, name));
}

const char *names_anonymous(bool bot) {
    return bot ? "Bot" : "Guest";
}

static bool is_numbered(const char *key, const char *stem) {
    uint32_t number;
    size_t length = strlen(stem);
    return strncasecmp(key, stem, length) == 0 &&
           (key[length] == '\0' ||
            (key[length] == ' ' && text_to_number(key + length + 1, &number)));
}

bool names_is_anonymous(const char *name) {
    char *key = name_key(name);
    bool anonymous =
        is_numbered(key, names_anonymous(false)) || is_numbered(key, names_anonymous(true));
    free(key);
    return anonymous;
}
