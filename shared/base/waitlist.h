/* A waiting line whose spots live inside their owners, so any of them can leave at once. */
#pragma once

#include "base/common.h"

typedef struct Spot Spot;

/* All zeroes is an empty line. */
typedef struct {
    Spot *first, *last;
    size_t count;
} Waitlist;

/* Set `owner`, and leave the rest zero. */
struct Spot {
    void *owner;
    Waitlist *line;
    Spot *earlier, *later;
};

/* Harmless on one that is in no line. */
static inline void waitlist_leave(Spot *spot) {
    Waitlist *line = spot->line;
    if (!line)
        return;
    *(spot->earlier ? &spot->earlier->later : &line->first) = spot->later;
    *(spot->later ? &spot->later->earlier : &line->last) = spot->earlier;
    line->count--;
    *spot = (Spot){spot->owner};
}

/* Leaves any other line first. One that is in this line already keeps its spot. */
static inline void waitlist_join(Waitlist *line, Spot *spot) {
    if (spot->line == line)
        return;
    waitlist_leave(spot);
    *spot = (Spot){spot->owner, line, line->last};
    *(line->last ? &line->last->later : &line->first) = spot;
    line->last = spot;
    line->count++;
}

/* Takes out the first, and returns its owner or NULL. */
static inline void *waitlist_take(Waitlist *line) {
    Spot *spot = line->first;
    if (!spot)
        return NULL;
    line->first = spot->later;
    *(spot->later ? &spot->later->earlier : &line->last) = NULL;
    line->count--;
    *spot = (Spot){spot->owner};
    return spot->owner;
}
