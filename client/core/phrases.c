#include "client/core/phrases.h"

#include <string.h>

#include "client/core/chat_word.h"
#include "render/prose.h"

bool phrase_has_word(const char *text, const char *word) {
    while (*text)
        if (word_is(word_next(&text), word))
            return true;
    return false;
}

void phrase_location(const Scene *scene, Buffer *out) {
    Whereabouts here = {scene->landmark, scene->exits, scene->keys};
    for (uint32_t i = 0; i < scene->barriers_count; i++)
        if (!scene->barriers[i].passable)
            here.barred[here.barred_count++] = (struct Barred){
                (Direction)scene->barriers[i].direction, (Colour)scene->barriers[i].colour};
    prose_report(&here, out);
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

/* A number belongs to the direction just before it, if that has none yet, and else to the next. */
bool phrase_read_orders(const char *text, Orders *orders) {
    *orders = (Orders){0};
    uint32_t times_for_next = 0, times;
    bool last_needs_number = false;
    for (Word word; (word = word_next(&text)).text[0];) {
        Optional way = word_way(word);
        if (way.set) {
            if (!add_orders(orders, (uint8_t)way.value, max_u32(times_for_next, 1)))
                return false;
            last_needs_number = times_for_next == 0;
            times_for_next = 0;
        } else if (word_to_count(word, &times)) {
            if (last_needs_number &&
                !add_orders(orders, orders->directions[orders->count - 1], times - 1))
                return false;
            times_for_next = last_needs_number ? 0 : times;
            last_needs_number = false;
        } else if (word_ends_order(word)) {
            last_needs_number = false;
        } else if (!word_is_filler(word)) {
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

/* What follows "exits", "carry" or "hear" is about that, up to the end of its sentence. */
bool phrase_read_location(const char *text, Location *location) {
    /* The one-key phrase names every key, so in that phrase no keys named means none carried. */
    *location = (Location){.keys.set = strstr(text, "I am ") && strstr(text, "; exits ")};
    enum { PLACE, EXITS, KEYS, SOUNDS } topic = PLACE;
    for (Word word, before = {""}; (word = word_next(&text)).text[0]; before = word) {
        Optional place = word_place(word, before, text);
        Sides way = word_way(word).value;
        int colour = WORD_FIND(word, COLOUR_NAMES);
        if (place.set && topic != SOUNDS)
            location->landmark = place;
        else if (word_is(word, "exits") || word_is(word, "exit"))
            topic = EXITS;
        else if (word_is(word, "carry") || word_is(word, "have"))
            topic = KEYS;
        else if (word_is(word, "hear") || word_is(word, "heard"))
            topic = SOUNDS;
        else if (strchr(".;!?", word.text[0]))
            topic = PLACE;
        else if (topic == EXITS && way)
            location->exits = some(location->exits.value | way);
        else if (topic == KEYS && colour >= 0 && colour < KEY_COLOURS)
            location->keys = some(location->keys.value | 1U << colour);
    }
    return location->landmark.set || location->exits.set;
}
