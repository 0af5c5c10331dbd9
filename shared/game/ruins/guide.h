/* A navigator's reasoning in the ruins, from the old map and the explorer's reports alone. The
 * proof that a level can be won runs it, and so does the navigator bot. */
#pragma once

#include "game/ruins/ruins.h"

typedef struct {
    Maze maze;         /* the map, with the reported holes */
    Quest quest;       /* its features, with the reported rubble and sleepers */
    uint8_t *possible; /* for each cell, whether the explorer could be there */
    uint8_t *probes;   /* for each cell, how often the explorer may have been sent there to look */
    uint32_t possible_count;
    Cell cell; /* one of the possible cells */
    Senses last;
} Guide;

/* Copies the map. The explorer could be anywhere. Pair with guide_free, which takes a zeroed one.
 */
void guide_init(Guide *guide, const Quest *mapped, const Maze *map);
void guide_free(Guide *guide);

/* The explorer has taken this turn, which is NOWHERE for a wait. */
void guide_follow(Guide *guide, Direction way);

/* The explorer has taken this many turns, nobody knows which. Enough of them lead anywhere. */
void guide_spread(Guide *guide, uint32_t turns);

/* Whether any possible cell fits the report. */
bool guide_fits(const Guide *guide, const Senses *told);

/* Keeps the possible cells that fit the report. If one is left, it pencils in what was told. If
 * none is, it starts again from every cell. */
void guide_take_report(Guide *guide, const Senses *told);

/* Appends turns that are safe as far as is known: the whole way to the treasure, or one step to
 * tell the possible cells apart. Sealed doors count as open. Returns false if it has none. */
bool guide_plan(Guide *guide, uint32_t beat, Buffer *plan);

/* How a faultless pair's game went. */
typedef struct {
    bool won; /* with no strike and no tool */
    uint32_t turns, probes;
    uint32_t rubble_met, holes_met, sleepers_met;
} Proof;

/* Plays a real level with a guide, and an explorer who reports every room. */
Proof guide_prove(const Quest *quest, const Maze *maze);
