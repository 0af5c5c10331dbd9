/* The language that partners speak in chat. People say it with one key, and bots both say it and
 * understand it, also as people type it themselves. */
#pragma once

#include "client/core/coop_game.h"

/* Writes "I am at the fountain; exits north and east." Shut gates, locked doors and keys follow. */
void phrase_location(const Scene *scene, Buffer *out);

/* Writes "Go north 2, wait, east." */
void phrase_orders(const Orders *orders, Buffer *out);

/* Reads "n", "go north", "two steps east, then wait" and so on, in any case. Fails if there is no
 * order, or any other word. */
bool phrase_read_orders(const char *text, Orders *orders);

/* The same for the end of a text, from any sentence on, as in "Well done! Go north." */
bool phrase_find_orders(const char *text, Orders *orders);

/* What a navigator can make of the explorer's words. */
typedef struct {
    Optional landmark; /* its kind plus one; 0 for a room that has none */
    Optional exits;
    Optional keys;
} Location;

/* Fails if the text gives neither a landmark nor exits. */
bool phrase_read_location(const char *text, Location *location);

/* Whether the text has this word, which is in lower case. */
bool phrase_has_word(const char *text, const char *word);
