#include "client/core/phrases.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "render/prose.h"

typedef struct {
    char text[24];
} Word;

static const struct {
    const char *name;
    Direction way;
} DIRECTIONS[] = {
    {"north", NORTH}, {"n", NORTH},   {"up", NORTH},     {"south", SOUTH}, {"s", SOUTH},
    {"down", SOUTH},  {"east", EAST}, {"e", EAST},       {"right", EAST},  {"west", WEST},
    {"w", WEST},      {"left", WEST}, {"wait", NOWHERE}, {"z", NOWHERE},
};

static const struct {
    const char *name;
    uint32_t times;
} NUMBERS[] = {
    {"once", 1}, {"one", 1}, {"twice", 2}, {"two", 2},   {"three", 3}, {"four", 4},
    {"five", 5}, {"six", 6}, {"seven", 7}, {"eight", 8}, {"nine", 9},  {"ten", 10},
};

static const char *const FILLERS[] = {
    "go",    "walk", "move",  "head", "run",    "step", "steps", "room",
    "rooms", "turn", "turns", "time", "times",  "x",    "then",  "and",
    "to",    "the",  "a",     "now",  "please", "ok",   "okay",
};

#define FIND(word, table) text_find((word).text, table, COUNT_OF(table), sizeof((table)[0]))

static bool is_letter(char character) {
    return isalpha((unsigned char)character) || character == '\'' || character & 0x80;
}

/* Reads letters, digits or one punctuation mark, in lower case. The word is empty at the end. */
static Word next_word(const char **cursor) {
    const char *at = *cursor;
    while (*at && !is_letter(*at) && !isdigit((unsigned char)*at) && !strchr(",.;!?", *at))
        at++;
    const char *end = at + (*at != '\0');
    while (is_letter(*at) ? is_letter(*end)
                          : isdigit((unsigned char)*at) && isdigit((unsigned char)*end))
        end++;
    Word word = {""};
    for (size_t i = 0; at + i < end && i + 1 < sizeof word.text; i++)
        word.text[i] = (char)tolower((unsigned char)at[i]);
    *cursor = end;
    return word;
}

static bool is(Word word, const char *text) {
    return strcmp(word.text, text) == 0;
}

bool phrase_has_word(const char *text, const char *word) {
    while (*text)
        if (is(next_word(&text), word))
            return true;
    return false;
}

void phrase_location(const Scene *scene, Buffer *out) {
    if (scene->landmark)
        buffer_printf(out, "I am at the %s; exits ", scene->landmark);
    else
        buffer_add_text(out, "I am in a plain room; exits ");
    prose_list_sides(scene->exits, out);
    buffer_add_text(out, ".");
    for (uint32_t i = 0; i < scene->barriers_count; i++) {
        const BarrierInfo *barrier = &scene->barriers[i];
        if (!barrier->passable)
            buffer_printf(
                out,
                barrier->colour < AMBER ? " The %s door %s is locked." : " The %s gate %s is shut.",
                COLOUR_NAMES[barrier->colour], direction_name((Direction)barrier->direction));
    }
    if (scene->keys) {
        buffer_add_text(out, " I carry ");
        prose_list_keys(scene->keys, out);
        buffer_add_text(out, ".");
    }
}

void phrase_orders(const Orders *orders, Buffer *out) {
    for (size_t first = 0, end; first < orders->count; first = end) {
        Direction way = orders->directions[first];
        for (end = first + 1; end < orders->count && orders->directions[end] == way;)
            end++;
        if (first == 0 && way == NOWHERE)
            buffer_add_text(out, "Wait");
        else
            buffer_printf(out, "%s%s", first ? ", " : "Go ", way ? direction_name(way) : "wait");
        if (end - first > 1)
            buffer_printf(out, " %zu", end - first);
    }
    buffer_add_text(out, ".");
}

static bool add_orders(Orders *orders, uint8_t way, uint32_t times) {
    if (times > MAX_ORDERS - orders->count)
        return false;
    memset(orders->directions + orders->count, way, times);
    orders->count += times;
    return true;
}

static bool read_times(Word word, uint32_t *times) {
    int number = FIND(word, NUMBERS);
    if (number >= 0)
        *times = NUMBERS[number].times;
    return number >= 0 || (text_to_number(word.text, times) && *times > 0);
}

/* A number belongs to the direction just before it, if that has none yet, and else to the next. */
bool phrase_read_orders(const char *text, Orders *orders) {
    *orders = (Orders){0};
    uint32_t times_for_next = 0, times;
    bool last_needs_number = false;
    for (Word word; (word = next_word(&text)).text[0];) {
        int way = FIND(word, DIRECTIONS);
        if (way >= 0) {
            if (!add_orders(orders, (uint8_t)DIRECTIONS[way].way, max_u32(times_for_next, 1)))
                return false;
            last_needs_number = times_for_next == 0;
            times_for_next = 0;
        } else if (read_times(word, &times)) {
            if (last_needs_number &&
                !add_orders(orders, orders->directions[orders->count - 1], times - 1))
                return false;
            times_for_next = last_needs_number ? 0 : times;
            last_needs_number = false;
        } else if (strchr(",.;!", word.text[0]) || is(word, "then") || is(word, "and")) {
            last_needs_number = false;
        } else if (FIND(word, FILLERS) < 0) {
            return false;
        }
    }
    return orders->count > 0 && times_for_next == 0;
}

bool phrase_find_orders(const char *text, Orders *orders) {
    bool found = phrase_read_orders(text, orders);
    for (const char *at = text; !found && *(at += strcspn(at, ".!?")) != '\0';)
        found = phrase_read_orders(++at, orders);
    return found;
}

/* Returns a landmark's kind plus one, or 0 for a plain room. "Well, which way?" names none. */
static Optional place_named(Word word, Word before, const char *rest) {
    int landmark = FIND(word, LANDMARK_NAMES);
    bool is_noun = !is(word, "well") || is(before, "the") || is(before, "a") || is(before, "at") ||
                   (!before.text[0] && !*rest);
    return (Optional){(landmark >= 0 && is_noun) || is(word, "plain"), (uint32_t)(landmark + 1)};
}

/* What follows "exits", "carry" or "hear" is about that, up to the end of its sentence. */
bool phrase_read_location(const char *text, Location *location) {
    /* The one-key phrase names every key, so in that phrase no keys named means none carried. */
    *location = (Location){.keys.set = strstr(text, "I am ") && strstr(text, "; exits ")};
    enum { PLACE, EXITS, KEYS, SOUNDS } topic = PLACE;
    for (Word word, before = {""}; (word = next_word(&text)).text[0]; before = word) {
        Optional place = place_named(word, before, text);
        int way = FIND(word, DIRECTIONS), colour = FIND(word, COLOUR_NAMES);
        if (place.set && topic != SOUNDS)
            location->landmark = place;
        else if (is(word, "exits") || is(word, "exit"))
            topic = EXITS;
        else if (is(word, "carry") || is(word, "have"))
            topic = KEYS;
        else if (is(word, "hear") || is(word, "heard"))
            topic = SOUNDS;
        else if (strchr(".;!?", word.text[0]))
            topic = PLACE;
        else if (topic == EXITS && way >= 0 && DIRECTIONS[way].way)
            location->exits = some(location->exits.value | DIRECTIONS[way].way);
        else if (topic == KEYS && colour >= 0 && colour < KEY_COLOURS)
            location->keys = some(location->keys.value | 1U << colour);
    }
    return location->landmark.set || location->exits.set;
}
