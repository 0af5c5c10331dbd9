/* Reads what partners say in the ruins, whether they said it with one key or typed it. */
#pragma once

#include "game/ruins/ruins.h"
#include "protocol/messages.h"

/* Reads all of what ruins_prose_report writes. It also reads parts of a report, such as "at the
 * clock", "north is blocked", "2 sun" and "snoring east". Fails if the text reports nothing. */
bool phrase_read_report(const char *text, Senses *told);

/* Finds a sentence that starts with "Press the red stone", "red", "Dig east" or "Throw the bone
 * east". A tool's direction is 0 if none is given. Returns the text after that order. Returns NULL
 * if there is none, if it is a question, or if the text names two stones. */
const char *phrase_find_act(const char *text, Act *act);
