/* The input goes to every small reader of what people type. */
#include <stdlib.h>

#include "base/base64.h"
#include "base/duration.h"
#include "base/text.h"
#include "client/core/phrases.h"
#include "client/core/ruins_phrases.h"
#include "client/io/identities.h"
#include "event_file/when.h"
#include "files/ini.h"
#include "maze/recipe.h"
#include "protocol/room_code.h"
#include "tests/fuzz/fuzz.h"

/* Each returns whether it took the text. */
typedef bool Check(const char *text, Problem *problem);

static bool check_identity(const char *text, Problem *problem) {
    Identity identity, again;
    if (!identity_parse(text, &identity, problem))
        return false;
    Buffer line = {0};
    identity_format(&identity, &line);
    line.length--; /* The line break. */
    require_plain(buffer_text(&line));
    REQUIRE_OK(identity_parse(buffer_text(&line), &again, problem), problem);
    REQUIRE(!strcmp(identity.server.text, again.server.text) &&
            !strcmp(identity.token.text, again.token.text) && !strcmp(identity.name, again.name));
    buffer_free(&line);
    return true;
}

static bool check_address(const char *text, Problem *problem) {
    char once[48], twice[48];
    if (address_limit_key(text, once, sizeof once))
        REQUIRE(address_limit_key(once, twice, sizeof twice) && strcmp(once, twice) == 0);
    Address address, again;
    if (!address_parse(text, DEFAULT_PORT, &address, problem))
        return false;
    require_plain(address.host);
    REQUIRE_OK(address_parse(address_format(&address).text, 1, &again, problem), problem);
    REQUIRE(strcmp(address.host, again.host) == 0 && address.port == again.port);
    return true;
}

static bool check_name(const char *text, Problem *problem) {
    char clean[NAME_SIZE], again[NAME_SIZE], numbered[NAME_SIZE];
    if (!name_clean(text, clean, problem))
        return false;
    REQUIRE_OK(name_clean(clean, again, problem), problem);
    REQUIRE(strcmp(clean, again) == 0);
    name_with_number(clean, 1234, numbered);
    REQUIRE_OK(name_clean(numbered, again, problem), problem);
    return true;
}

static bool check_time(const char *text, Problem *problem) {
    When when, again;
    if (!when_parse(text, FUZZ_DATE, &when, problem))
        return false;
    if (when.kind != WHEN_RELATIVE && when.seconds >= FUZZ_DATE && when.seconds < LATEST_DATE) {
        REQUIRE_OK(when_parse(date_iso(when.seconds).text, FUZZ_DATE, &again, problem), problem);
        REQUIRE(again.seconds == when.seconds);
    }
    return true;
}

static bool check_room_code(const char *text, Problem *problem) {
    RoomCode code, again;
    if (!room_code_parse(text, &code, problem))
        return false;
    REQUIRE(room_code_parse(code.text, &again, problem) && strcmp(code.text, again.text) == 0);
    return true;
}

static bool check_maze_options(const char *text, Problem *problem) {
    MazeOptions options = {0};
    maze_options_read_size(&options, text, problem);
    maze_options_read_route(&options, text, problem);
    maze_options_read_loops(&options, text, problem);
    MazeRecipe recipe = maze_recipe_default(&options);
    if (!maze_recipe_apply(&recipe, &options, &OFFLINE_SIZES, problem))
        return false;
    REQUIRE(max_u32(recipe.spec.width, recipe.spec.height) <= MAZE_MAX_SIDE);
    REQUIRE(recipe.spec.loops <= 100 && recipe.route_min <= recipe.route_max);
    return true;
}

/* What is shown of a span leaves out its small units, and so is never more. */
static void check_amounts(const char *text) {
    uint32_t seconds, shown;
    uint64_t bytes;
    if (span_parse(text, &seconds))
        REQUIRE(span_parse(span_text(seconds).text, &shown) && shown <= seconds &&
                shown >= seconds / 2);
    if (text_to_size(text, &bytes))
        REQUIRE(strpbrk(text, "0123456789"));
}

static void check_phrases(const char *text) {
    Senses told;
    Act act;
    Orders orders;
    if (phrase_read_report(text, &told))
        REQUIRE(told.rune < RUNE_KINDS && told.copies <= RUNE_MOST_COPIES &&
                told.landmark.value <= LANDMARK_KINDS && !(told.exits.value & told.rubble));
    const char *rest = phrase_find_act(text, &act);
    if (rest)
        REQUIRE(act.verb && (!act.direction || direction_is_valid(act.direction)));
    if (phrase_find_orders(rest ? rest : text, &orders))
        REQUIRE(orders.count <= MAX_ORDERS);
}

static void check_base64(const uint8_t *data, size_t size, const char *text) {
    Buffer encoded = {0}, decoded = {0};
    base64_encode(data, size, &encoded);
    REQUIRE(base64_decode(buffer_text(&encoded), &decoded) && decoded.length == size);
    REQUIRE(size == 0 || memcmp(decoded.bytes, data, size) == 0);
    base64_decode(text, &decoded);
    buffer_free(&encoded);
    buffer_free(&decoded);
}

static bool take_entry(void *last_line, const IniEntry *entry, Problem *problem) {
    REQUIRE(entry->line > *(int *)last_line);
    *(int *)last_line = entry->line;
    REQUIRE(!strchr(entry->section, '\n') && !strchr(entry->key, '\n') &&
            !strchr(entry->value, '\n'));
    return strcmp(entry->key, "bad") != 0 || problem_set(problem, "'%s' is bad", entry->value);
}

static bool is_key(const char *word) {
    return strcmp(word, "name") == 0;
}

static void check_ini(const uint8_t *data, size_t size) {
    char *text = fuzz_text_file(data, size);
    Problem problem = {0};
    if (text && !ini_read(text, &(IniFormat){take_entry, is_key}, &(int){0}, &problem)) {
        require_sentence(&problem);
        REQUIRE(strncmp(problem.text, "line ", 5) == 0);
    }
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Check *const CHECKS[] = {check_identity, check_address,   check_name,
                                    check_time,     check_room_code, check_maze_options};
    char *text = fuzz_string(data, size);
    for (size_t i = 0; i < COUNT_OF(CHECKS); i++) {
        Problem problem = {0};
        if (!CHECKS[i](text, &problem))
            require_sentence(&problem);
    }
    check_amounts(text);
    check_phrases(text);
    check_base64(data, size, text);
    check_ini(data, size);
    text_make_plain(text);
    require_plain(text);
    free(text);
    return 0;
}
