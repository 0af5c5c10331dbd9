#include "event/formats/matching.h"

#include <string.h>

enum { NOBODY = MAX_BRACKET };

/* Here a player is known by their position in `players`. */
typedef struct {
    const Meetings *meetings;
    const uint32_t *players;
    uint32_t count;
    uint32_t mate[MAX_BRACKET];

    /* The rest is for one search for a path whose steps are in turn unpaired and paired. */
    uint32_t parent[MAX_BRACKET];
    uint32_t base[MAX_BRACKET]; /* An odd cycle counts as one player, its base. */
    bool is_queued[MAX_BRACKET];
    uint32_t queue[MAX_BRACKET], queued;
} Matching;

static bool may_meet(const Matching *matching, uint32_t a, uint32_t b) {
    return !matching->meetings->have_met[matching->players[a]][matching->players[b]];
}

static void enqueue(Matching *matching, uint32_t player) {
    if (!matching->is_queued[player])
        matching->queue[matching->queued++] = player;
    matching->is_queued[player] = true;
}

/* Returns NOBODY for the root of the search. */
static uint32_t base_above(const Matching *matching, uint32_t base) {
    uint32_t mate = matching->mate[base];
    return mate == NOBODY ? NOBODY : matching->base[matching->parent[mate]];
}

static uint32_t common_base(const Matching *matching, uint32_t a, uint32_t b) {
    bool is_above_a[MAX_BRACKET] = {0};
    for (uint32_t at = matching->base[a]; at != NOBODY; at = base_above(matching, at))
        is_above_a[at] = true;
    uint32_t at = matching->base[b];
    while (!is_above_a[at])
        at = base_above(matching, at);
    return at;
}

static void mark_path(Matching *matching, uint32_t from, uint32_t other, uint32_t base,
                      bool *is_in_cycle) {
    for (; matching->base[from] != base; from = matching->parent[other]) {
        matching->parent[from] = other;
        other = matching->mate[from];
        is_in_cycle[matching->base[from]] = is_in_cycle[matching->base[other]] = true;
    }
}

static void contract_cycle(Matching *matching, uint32_t a, uint32_t b) {
    bool is_in_cycle[MAX_BRACKET] = {0};
    uint32_t base = common_base(matching, a, b);
    mark_path(matching, a, b, base, is_in_cycle);
    mark_path(matching, b, a, base, is_in_cycle);
    for (uint32_t i = 0; i < matching->count; i++) {
        if (is_in_cycle[matching->base[i]]) {
            matching->base[i] = base;
            enqueue(matching, i);
        }
    }
}

/* Returns the unpaired player at which a path from `root` ends, or NOBODY. */
static uint32_t find_path(Matching *matching, uint32_t root) {
    for (uint32_t i = 0; i < matching->count; i++) {
        matching->parent[i] = NOBODY;
        matching->base[i] = i;
    }
    memset(matching->is_queued, 0, sizeof matching->is_queued);
    matching->queued = 0;
    enqueue(matching, root);
    for (uint32_t next = 0; next < matching->queued; next++) {
        uint32_t from = matching->queue[next];
        for (uint32_t to = 0; to < matching->count; to++) {
            if (matching->base[from] == matching->base[to] || !may_meet(matching, from, to))
                continue;
            if (matching->is_queued[to]) {
                contract_cycle(matching, from, to);
            } else if (matching->parent[to] == NOBODY) {
                matching->parent[to] = from;
                if (matching->mate[to] == NOBODY)
                    return to;
                enqueue(matching, matching->mate[to]);
            }
        }
    }
    return NOBODY;
}

static void pair(Matching *matching, uint32_t a, uint32_t b) {
    matching->mate[a] = b;
    matching->mate[b] = a;
}

uint32_t matching_size(const Meetings *meetings, const uint32_t *players, uint32_t count) {
    Matching matching = {meetings, players, count};
    uint32_t pairs = 0;
    for (uint32_t i = 0; i < count; i++)
        matching.mate[i] = NOBODY;
    /* Taking the first who will do leaves few to search for. */
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = a + 1; b < count && matching.mate[a] == NOBODY; b++) {
            if (matching.mate[b] == NOBODY && may_meet(&matching, a, b)) {
                pair(&matching, a, b);
                pairs++;
            }
        }
    }
    for (uint32_t root = 0; root < count && pairs < count / 2; root++) {
        uint32_t end = matching.mate[root] == NOBODY ? find_path(&matching, root) : NOBODY;
        pairs += end != NOBODY;
        while (end != NOBODY) {
            uint32_t freed = matching.mate[matching.parent[end]];
            pair(&matching, end, matching.parent[end]);
            end = freed;
        }
    }
    return pairs;
}
