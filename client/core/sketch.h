/* What a navigator draws on the old map of the ruins: the explorer's supposed place, a way from
 * there, and pencil marks. Every function needs a game that has its map. */
#pragma once

#include "client/core/coop_game.h"

enum { MOST_PENCIL_MARKS = 64 };

typedef struct {
    Cell from; /* NO_CELL until the navigator has made a guess */
    Orders way;
    size_t sent;             /* how many of the way's first turns the explorer has been told */
    uint32_t turns, strikes; /* as in the last journey */
    uint32_t landmark;       /* the last that the explorer reported, plus one */
    Cell twin;               /* the one that they are supposed to have meant */
    Orders since;            /* the turns that they have taken from there */
    Feature marks[MOST_PENCIL_MARKS];
    size_t mark_count;
} Sketch;

/* Supposes that the explorer is in this cell, and drops the way. */
void sketch_place(Sketch *sketch, Cell cell);

/* The explorer has reported that they are at this landmark, which is its kind plus one. */
void sketch_take_landmark(Sketch *sketch, uint32_t landmark);

/* Supposes that the explorer meant the next landmark of that name, and has walked on from there. */
bool sketch_jump(Sketch *sketch, const CoopGame *coop, Problem *problem);

/* Adds a turn to the way, but fails at a wall or a pencilled obstacle. Going back takes a turn off,
 * except among guards, where a way may have to step aside and return. */
bool sketch_extend(Sketch *sketch, const CoopGame *coop, Direction way, Problem *problem);
void sketch_undo(Sketch *sketch);

/* Returns where the way's first `turns` lead. It adds them to `trail`, unless that is NULL. */
Cell sketch_cell_after(const Sketch *sketch, const Maze *maze, size_t turns, uint8_t *trail);

/* Returns the number of the first turn that meets a guard, counting from 1, or 0 if none does. */
size_t sketch_first_capture(const Sketch *sketch, const CoopGame *coop);

/* Moves the supposed place along the way that was sent, by the turns that the journey reports. */
void sketch_follow(Sketch *sketch, const CoopGame *coop);

/* Pencils rubble, a hole or a sleeper on that side of the explorer into the game's map, or rubs
 * out the one that is there. The way then ends at its first obstacle. */
bool sketch_pencil(Sketch *sketch, CoopGame *coop, FeatureKind kind, Direction side,
                   Problem *problem);

/* Copies the marks on to a map that has been sent again. */
void sketch_restore(Sketch *sketch, CoopGame *coop);
