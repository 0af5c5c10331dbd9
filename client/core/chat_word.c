#include "client/core/chat_word.h"

#include <ctype.h>
#include <string.h>

#include "game/quest/quest.h"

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

static bool is_letter(char character) {
    return isalpha((unsigned char)character) || character == '\'' || character & 0x80;
}

Word word_next(const char **cursor) {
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

bool word_is(Word word, const char *text) {
    return strcmp(word.text, text) == 0;
}

bool word_is_filler(Word word) {
    return WORD_FIND(word, FILLERS) >= 0;
}

bool word_ends_order(Word word) {
    return strchr(",.;!", word.text[0]) || word_is(word, "then") || word_is(word, "and");
}

Optional word_way(Word word) {
    int found = WORD_FIND(word, DIRECTIONS);
    return (Optional){found >= 0, found >= 0 ? DIRECTIONS[found].way : NOWHERE};
}

bool word_to_count(Word word, uint32_t *count) {
    int number = WORD_FIND(word, NUMBERS);
    if (number >= 0)
        *count = NUMBERS[number].times;
    return number >= 0 || (text_to_number(word.text, count) && *count > 0);
}

Optional word_place(Word word, Word before, const char *rest) {
    int landmark = WORD_FIND(word, LANDMARK_NAMES);
    bool is_noun = !word_is(word, "well") || word_is(before, "the") || word_is(before, "a") ||
                   word_is(before, "at") || (!before.text[0] && !*rest);
    return (Optional){(landmark >= 0 && is_noun) || word_is(word, "plain"),
                      (uint32_t)(landmark + 1)};
}
