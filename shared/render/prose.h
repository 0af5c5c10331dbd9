/* A quest told in words, the same on the explorer's screen and in an ink story. The wording of a
 * room follows from the seed, so it reads the same on each visit, and says nothing of where it is.
 * Each function appends whole sentences, parted by spaces. None uses a character that ink reads. */
#pragma once

#include "game/quest/quest.h"

typedef struct {
    const Quest *quest;
    const Maze *maze;
    Cell cell;
    uint8_t voice[DIGEST_BYTES]; /* one byte for each choice of words */
} Narrator;

Narrator narrator_for(const Quest *quest, const Maze *maze, Cell cell);

/* Appends a sentence, with the words in place of its $1 and $2. */
void prose_say(Buffer *out, const char *sentence, const char *first, const char *second);

/* What never changes, unless rubble is dug away: the room, its landmark, exits, doors and gates,
 * and steady sounds. */
void prose_room(const Narrator *narrator, Buffer *out);

/* What has just happened, if it is more than a walk. */
void prose_turn(const Narrator *narrator, Turn turn, Buffer *out);

/* The monster next door. */
void prose_danger(const Narrator *narrator, Direction side, Buffer *out);

/* What can change: gates open or shut, doors that lack their key, monsters next door. */
void prose_now(const Narrator *narrator, const Place *place, Buffer *out);

/* "north, south and east". */
void prose_list_sides(Sides sides, Buffer *out);

/* "the red key", "the red and blue keys", "no keys". */
void prose_list_keys(uint32_t keys, Buffer *out);

/* What the classic quest's explorer can tell their partner about a room. */
typedef struct {
    const char *landmark; /* NULL in a plain room */
    Sides exits;
    uint32_t keys;
    struct Barred {
        Direction side;
        Colour colour;
    } barred[4];
    size_t barred_count;
} Whereabouts;

/* "I am at the fountain; exits north and east." Shut gates, locked doors and keys follow. */
void prose_report(const Whereabouts *here, Buffer *out);

/* The words themselves. */
typedef struct {
    const char *sight;
    const char *sound; /* NULL for a silent one */
} LandmarkWords;

extern const LandmarkWords LANDMARK_WORDS[LANDMARK_KINDS];
extern const char *const MONSTER_SOUNDS[MONSTER_KINDS];
