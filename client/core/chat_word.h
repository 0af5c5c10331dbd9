/* Splits what partners type into words, and knows the words that both quests use. */
#pragma once

#include "base/common.h"
#include "base/text.h"

typedef struct {
    char text[24];
} Word;

/* Reads letters, digits or one punctuation mark, in lower case. The word is empty at the end. */
Word word_next(const char **cursor);

bool word_is(Word word, const char *text);

/* Returns the word's index in a table whose rows start with a name, or -1. */
#define WORD_FIND(word, table) text_find((word).text, table, COUNT_OF(table), sizeof((table)[0]))

/* Whether the word adds nothing to an order, like "go" and "please". */
bool word_is_filler(Word word);

/* Whether the word stands between two orders, or is the empty one. */
bool word_ends_order(Word word);

/* Returns a direction, which is NOWHERE for a wait. */
Optional word_way(Word word);

/* Reads "2", "two" or "twice". */
bool word_to_count(Word word, uint32_t *count);

/* Returns a landmark's kind plus one, or 0 for a plain room. "Well, which way?" names none. */
Optional word_place(Word word, Word before, const char *rest);
