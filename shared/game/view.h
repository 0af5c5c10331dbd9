/* What one receiver has been told of a game, and what they may be told next. A race's `go` and
 * `state` get their walls and positions only from here, which is what keeps fog honest. */
#pragma once

#include "game/game.h"
#include "maze/flood.h"

typedef struct {
    uint32_t cell;
    uint32_t walls;
} Reveal;

typedef struct {
    uint32_t racer;
    Optional cell; /* left out once the racer is out of sight */
} Sighting;

typedef struct {
    uint32_t racer; /* NO_RACER for a spectator */
    Sight sight;
    uint8_t *seen;  /* in fog: a bit for each cell */
    uint8_t *stood; /* a bit for each cell that the racer has already looked from */
    size_t uncovered_told;
    Cell *shown; /* where each racer was last shown, or NO_CELL */
} View;

/* Working space that all the views of a game share. All zeroes to begin with. */
typedef struct {
    Flood flood;
    Reveal *reveals; /* gathered by view_look, until they are taken */
    size_t reveal_count;
    size_t reveal_capacity;
    Reveal *uncovered; /* in shared fog: all that any racer has seen, in order */
    size_t uncovered_count;
    uint8_t *is_uncovered;
} ViewScratch;

/* Pair with view_free, which also takes a zeroed view. */
void view_init(View *view, const Game *game, uint32_t racer);
void view_free(View *view);
void view_scratch_free(ViewScratch *scratch);

/* In fog, adds what the racer sees for the first time to the scratch's reveals. */
void view_look(View *view, const Game *game, ViewScratch *scratch);

/* Returns the cells to send to the receiver now. They last until the scratch is next used. */
const Reveal *view_take_reveals(View *view, ViewScratch *scratch, uint32_t *count);

/* Fills `sightings` with the other racers who moved, came into sight or left it since the last
 * call, and returns how many. */
uint32_t view_sightings(View *view, const Game *game, ViewScratch *scratch,
                        Sighting sightings[MAX_RACERS]);

/* Begins a snapshot: returns the wall bytes of all that the receiver knows, with WALLS_UNSEEN for
 * the rest, and makes the next sightings complete. The caller frees the array. */
uint8_t *view_restart(View *view, const Game *game, ViewScratch *scratch);
