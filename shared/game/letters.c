#include "game/letters.h"

#include <ctype.h>
#include <string.h>

#include "game/game.h"

static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789@&";
_Static_assert(sizeof LETTERS - 1 == MAX_RACERS, "a letter for each racer");

char letter_take(LetterSet *taken, const char *name) {
    char letter = (char)toupper((unsigned char)name[0]);
    for (size_t i = 0; !memchr(LETTERS, letter, MAX_RACERS) || taken->has[(uint8_t)letter]; i++)
        letter = LETTERS[i];
    taken->has[(uint8_t)letter] = true;
    return letter;
}
