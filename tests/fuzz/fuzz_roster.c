/* The input is a roster file, read with and without a named column. */
#include <stdlib.h>

#include "base/hash_map.h"
#include "base/name.h"
#include "event/plan.h"
#include "event_file/roster.h"
#include "tests/fuzz/fuzz.h"

static void check_names(const Roster *roster, Pool *pool) {
    HashMap seen = {0};
    REQUIRE(roster->count > 0 && roster->count <= MAX_ENTRANTS);
    require_plain(roster->note);
    for (uint32_t i = 0; i < roster->count; i++) {
        char clean[NAME_SIZE];
        Problem problem;
        REQUIRE_OK(name_clean(roster->names[i], clean, &problem), &problem);
        REQUIRE(strcmp(clean, roster->names[i]) == 0);
        char *key = name_key(clean);
        REQUIRE(!hash_map_get(&seen, key));
        hash_map_add(&seen, pool_text(pool, key), pool);
        free(key);
    }
    hash_map_free(&seen);
}

static void check_roster(const char *text, RosterOptions options) {
    Pool pool = {0};
    Remarks remarks = {&pool};
    Roster roster;
    Problem problem = {0};
    if (roster_parse(text, options, &remarks, &roster, &problem))
        check_names(&roster, &pool);
    else
        require_sentence(&problem);
    for (uint32_t i = 0; i < remarks.count; i++)
        require_plain(remarks.lines[i]);
    pool_free(&pool);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text_file(data, size);
    if (text) {
        check_roster(text, (RosterOptions){.is_seeded = true});
        check_roster(text, (RosterOptions){"Who"});
    }
    free(text);
    return 0;
}
