/* The input is an event's bundle, or else the log from which a client makes one. */
#include "maze/search.h"
#include "protocol/json/bundle.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_CELLS = 200 };

/* A search for a length of route can take seconds. */
static bool is_slow(json_t *bundle) {
    EventPlan plan = {0};
    Settings settings;
    Problem problem;
    void *arena = NULL;
    bool slow = schema_from_json(&PLAN_SCHEMA, json_object_get(bundle, "settings"), &plan, &arena,
                                 &problem) &&
                plan_check(&plan, &settings, &(PlanFault){&problem}) &&
                (settings.maze.route_max > 0 || maze_spec_cost(&settings.maze.spec) > MOST_CELLS);
    arena_free(arena);
    return slow;
}

static void check_bundle(json_t *bundle) {
    BundleTally tally;
    Problem problem = {0};
    if (is_slow(bundle))
        return;
    if (bundle_verify(bundle, NULL, &tally, &problem))
        REQUIRE(tally.replays + tally.interrupted <
                json_array_size(json_object_get(bundle, "log")));
    else
        require_sentence(&problem);
}

static void check_log(const uint8_t *data, size_t size) {
    json_t *bundle = json_pack("{s[]}", "log");
    Buffer stream = {0};
    Problem problem = {0};
    buffer_append(&stream, data, size);
    if (!bundle_add_log(bundle, &stream, &problem))
        require_sentence(&problem);
    buffer_free(&stream);
    json_decref(bundle);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    json_t *bundle = json_loadb((const char *)data, size, 0, NULL);
    if (bundle)
        check_bundle(bundle);
    else
        check_log(data, size);
    json_decref(bundle);
    return 0;
}
