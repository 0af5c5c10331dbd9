#include "protocol/json/bundle.h"

#include "protocol/reader.h"
#include "protocol/replay.h"

json_t *bundle_begin(const EventPage *page) {
    json_t *first = page->first_plan ? record_to_json(PLAN_SCHEMA.body, page->first_plan) : NULL;
    return json_pack(
        "{ss si ss ss ss? so so* s[] s[]}", "kind", "mazerace-event", "version", BUNDLE_VERSION,
        "id", page->summary.id, "commitment", page->commitment, "secret", page->secret, "settings",
        record_to_json(PLAN_SCHEMA.body, &page->plan), "first_settings", first, "standings", "log");
}

void bundle_add_standings(json_t *bundle, const EventPage *page) {
    for (uint32_t i = 0; i < page->standings_count; i++)
        json_array_append_new(json_object_get(bundle, "standings"),
                              record_to_json(STANDING_SCHEMA.body, &page->standings[i]));
}

/* In the stream, a value that is not a fact is the replay for the fact before it. */
static bool add_value(void *log, const uint8_t *bytes, size_t size) {
    Fact fact = {0};
    void *arena = NULL;
    Problem unused;
    if (schema_decode(&FACT_SCHEMA, bytes, size, &fact, &arena, &unused))
        json_array_append_new(log, record_to_json(FACT_SCHEMA.body, &fact));
    else
        json_object_set_new(json_array_get(log, json_array_size(log) - 1), "replay",
                            json_base64(bytes, size));
    arena_free(arena);
    return true;
}

bool bundle_add_log(json_t *bundle, const Buffer *stream, Problem *problem) {
    Reader reader = {0};
    bool whole = stream->length > 0 &&
                 reader_feed(&reader, stream->bytes, stream->length, REPLAY_MAX_BYTES, add_value,
                             json_object_get(bundle, "log")) == SCAN_PARTIAL &&
                 reader.unfinished.length == 0 &&
                 json_array_size(json_object_get(bundle, "log")) > 0;
    reader_reset(&reader);
    return whole || problem_set(problem, "the server's log of the event cannot be read");
}
