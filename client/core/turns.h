/* Works out which junction each key is for. Some players press only at junctions, and some at bends
 * too. So the keys are laid along the corridors ahead in both ways, and the better fit wins. */
#pragma once

#include "client/core/race.h"

enum { MAX_WAITING_KEYS = 64 };

/* A racer in a cell. One with no heading has yet to set off, and may take any way out. */
typedef struct {
    Cell cell;
    Direction heading;
    uint32_t arrived_ms;
} Arrival;

/* The keys that have been pressed, and not yet used at a junction. */
typedef struct {
    Intent keys[MAX_WAITING_KEYS];
    size_t count;
    Arrival from;    /* the first cell after the last junction */
    int bends_habit; /* above zero for a player who has been pressing at bends */
} Presses;

typedef struct {
    Cell cell;
    Direction direction;
    size_t key; /* its index in the presses */
} WaitingTurn;

/* How long before its junction or bend a key was pressed. */
typedef enum { LEAD_USUAL, LEAD_EARLY, LEAD_FAR, LEAD_FITS_NOWHERE } Lead;

typedef struct {
    WaitingTurn turns[MAX_WAITING_KEYS]; /* one for each junction ahead, in order */
    size_t count;
    Lead last_lead;  /* of the newest key */
    int bends_habit; /* with what these keys have shown */
} Turns;

Turns turns_read(const Presses *presses, const Race *race);

/* The ways out of a cell, except the one that the racer came in by. */
static inline Sides ways_onward(const Maze *maze, Cell cell, Direction heading) {
    return maze_exits(maze, cell) & ~(Sides)direction_opposite(heading);
}
