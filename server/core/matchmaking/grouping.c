#include "server/core/matchmaking/grouping.h"

#include <math.h>
#include <stdlib.h>

/* A group that is not full waits this long for more. */
enum { GATHER_MS = 3000 };

/* How far from a player's mu an opponent's may be. One unit is 40 points of rating. */
static double window_of(const Candidate *candidate) {
    return 2.5 + candidate->waited_ms / 1000.0;
}

static int longest_wait_first(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    return (a->waited_ms < b->waited_ms) - (a->waited_ms > b->waited_ms);
}

/* Fills `group` with the anchor and those nearest to it within the window. Returns how many. */
static uint32_t gather(Candidate *all, size_t count, Candidate *anchor, Candidate **group) {
    double window = count == 2 ? INFINITY : window_of(anchor);
    uint32_t size = 1;
    group[0] = anchor;
    for (Candidate *other = all; other < all + count; other++) {
        double gap = fabs(other->mu - anchor->mu);
        if (other == anchor || other->is_grouped || gap > window)
            continue;
        uint32_t at = size;
        for (; at > 1 && fabs(group[at - 1]->mu - anchor->mu) > gap; at--)
            if (at < RATED_MOST_RACERS)
                group[at] = group[at - 1];
        if (at < RATED_MOST_RACERS)
            group[at] = other;
        size = min_u32(size + 1, RATED_MOST_RACERS);
    }
    return size;
}

void grouping_run(Candidate *candidates, size_t count, GroupTaker *take, void *context) {
    qsort(candidates, count, sizeof *candidates, longest_wait_first);
    for (Candidate *anchor = candidates; anchor < candidates + count; anchor++) {
        Candidate *group[RATED_MOST_RACERS];
        void *owners[RATED_MOST_RACERS];
        uint32_t size = anchor->is_grouped ? 0 : gather(candidates, count, anchor, group);
        if (size < (anchor->waited_ms < GATHER_MS ? RATED_MOST_RACERS : 2))
            continue;
        for (uint32_t i = 0; i < size; i++) {
            group[i]->is_grouped = true;
            owners[i] = group[i]->owner;
        }
        take(context, owners, size);
    }
}
