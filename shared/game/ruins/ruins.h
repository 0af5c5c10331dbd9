/* The ruins: a quest in which each partner knows what the other needs. The navigator has an old map
 * and a table of runes. The explorer finds out where they are, and what has changed. */
#pragma once

#include "game/quest/quest.h"

enum { RUINS_FEWEST_CELLS = 20, RUINS_MOST_CELLS = 600 };

/* How many of each thing a level holds. Each level brings in one idea. */
typedef struct {
    uint32_t rubble, holes, seals, patrols, sleepers;
    const char *title;
    const char *briefings[2]; /* the new idea, for the explorer and for the navigator */
} RuinsLevel;

extern const RuinsLevel RUINS_LEVELS[LEVEL_COUNT];

/* A maze's size decides its level, so that a maze ID names the whole game. Levels count from 1. */
uint32_t ruins_level_of(uint32_t width, uint32_t height);

bool ruins_check_size(uint32_t width, uint32_t height, Problem *problem);

/* Builds a level from the seed, and proves that it can be won. It changes the maze's walls and ends
 * to the real ones, in which rubble lies in open passages. On failure, the maze is as it was. */
bool ruins_make(Quest *quest, Maze *maze, const char *seed, Problem *problem);

/* Whether only the explorer can find the feature. */
static inline bool feature_is_unmapped(const Feature *feature) {
    return feature->kind >= FEATURE_RUBBLE;
}

/* Makes what the navigator is given: the old walls with no start, and no unmapped feature or door's
 * runes. The caller frees both. */
void ruins_make_map(const Quest *quest, const Maze *maze, Quest *mapped, Maze *map);

/* A door's `word` is its cell in the table of runes. */
static inline uint32_t seal_row(const Feature *seal) {
    return seal->word / RUNE_MOST_COPIES;
}

static inline uint32_t seal_copies(const Feature *seal) {
    return seal->word % RUNE_MOST_COPIES + 1;
}

static inline Colour seal_answer(const Quest *quest, const Feature *seal) {
    return (Colour)quest->table.answers[seal_row(seal)][seal_copies(seal) - 1];
}

/* Returns the feature of this kind on that side of the cell, or NULL. With NOWHERE, it is the one
 * in the cell. */
const Feature *ruins_find(const Quest *quest, const Maze *maze, FeatureKind kind, Cell cell,
                          Direction side);

/* What the explorer can tell of one room. Landmarks are their kind plus one, or 0 for none. */
typedef struct {
    Optional landmark;
    Optional exits; /* with holes and sealed doors, and without rubble */
    Sides rubble, holes, seal, snores;
    uint8_t sounds[4];     /* the landmark that is heard on each side */
    uint32_t rune, copies; /* on the sealed door; `copies` is 0 if they are not known */
} Senses;

Senses ruins_sense(const Quest *quest, const Maze *maze, Cell cell);

/* Whether the room holds something that could change the navigator's plan. */
static inline bool senses_have_news(const Senses *senses) {
    return senses->rubble | senses->holes | senses->seal | senses->snores;
}

/* The landmarks that the ruins use. The first few can be heard from the next room. */
enum { RUINS_LANDMARKS = 20, HEARD_LANDMARKS = 6 };
extern const char *const RUINS_LANDMARK_NAMES[RUINS_LANDMARKS];
