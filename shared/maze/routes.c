/* Routes are far too many to list, so all routes are counted by a sweep over the junctions, after
 * Knuth's Simpath. Each link is either used or not. The frontier is the swept junctions that still
 * have links to decide. Choices that leave the frontier in the same state are counted together. */
#include "maze/routes.h"

#include <string.h>

#include "base/memory.h"
#include "maze/junctions.h"
#include "maze/solve.h"

RouteCount maze_count_shortest_routes(const Maze *maze, const uint32_t *to_exit) {
    uint64_t *counts = mem_array(maze_cells(maze), sizeof *counts);
    Cell *queue = mem_resize(NULL, maze_cells(maze), sizeof *queue);
    counts[maze->start] = 1;
    queue[0] = maze->start;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        Cell cell = queue[head];
        for (Sides exits = maze_exits(maze, cell); exits; exits &= exits - 1) {
            Cell next = maze_neighbour(maze, cell, sides_first(exits));
            if (to_exit[next] >= to_exit[cell])
                continue;
            if (counts[next] == 0)
                queue[tail++] = next;
            counts[next] = count_add(counts[next], counts[cell]);
        }
    }
    RouteCount result = count_result(counts[maze->exit]);
    free(counts);
    free(queue);
    return result;
}

/* For each place on the frontier: itself while no used link touches it, PASSED once two do, and
 * otherwise the place at the other end of its piece of route. The start and the exit begin as the
 * ends of one imaginary piece, so a whole route is a closed ring. */
typedef struct {
    uint8_t mates[ROUTES_MAX_FRONTIER];
    uint64_t count;
} Partial;

enum { PASSED = 0xFF, NO_PLACE = 0xFF };

/* A set of distinct partials, with a hash table of their indexes plus one. */
typedef struct {
    Partial *items;
    size_t count;
    uint32_t *table;
    size_t table_size;
} Partials;

typedef struct {
    uint8_t place;
    uint8_t undecided; /* links */
    bool swept;
} Visit;

typedef struct {
    const Junction *junctions;
    Visit *visits;
    uint32_t frontier[ROUTES_MAX_FRONTIER]; /* the junction in each place */
    uint32_t places_used;                   /* a bit for each */
    Partials partials;
    uint64_t routes;
    uint64_t steps;
} Sweep;

static Partials partials_new(size_t most) {
    Partials partials = {.items = mem_resize(NULL, most, sizeof(Partial)), .table_size = 4};
    while (partials.table_size < 2 * most)
        partials.table_size *= 2;
    partials.table = mem_array(partials.table_size, sizeof(uint32_t));
    return partials;
}

static void partials_free(Partials *partials) {
    free(partials->items);
    free(partials->table);
}

static void partials_add(Partials *partials, const Partial *partial) {
    uint64_t words[ROUTES_MAX_FRONTIER / 8], hash = 0;
    memcpy(words, partial->mates, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = (hash ^ hash >> 29 ^ words[i]) * 0x9E3779B97F4A7C15U;

    size_t mask = partials->table_size - 1, at = (size_t)(hash >> 32) & mask;
    for (; partials->table[at]; at = (at + 1) & mask) {
        Partial *alike = &partials->items[partials->table[at] - 1];
        if (memcmp(alike->mates, partial->mates, sizeof alike->mates) == 0) {
            alike->count = count_add(alike->count, partial->count);
            return;
        }
    }
    partials->items[partials->count++] = *partial;
    partials->table[at] = (uint32_t)partials->count;
}

static bool is_loose_end(const Partial *partial, unsigned place) {
    return partial->mates[place] != place && partial->mates[place] != PASSED;
}

/* A junction whose links are all decided leaves the frontier, and no piece may end in it. */
static void keep_if_sound(Partials *next, Partial partial, const Visit *a, const Visit *b) {
    const Visit *const ends[] = {a, b};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (ends[i]->undecided > 0)
            continue;
        if (is_loose_end(&partial, ends[i]->place))
            return;
        partial.mates[ends[i]->place] = ends[i]->place;
    }
    partials_add(next, &partial);
}

static bool has_one_piece(const Partial *partial) {
    int loose_ends = 0;
    for (unsigned place = 0; place < ROUTES_MAX_FRONTIER; place++)
        loose_ends += is_loose_end(partial, place);
    return loose_ends == 2;
}

static void decide_link(Sweep *sweep, Visit *a, Visit *b) {
    a->undecided--;
    b->undecided--;
    Partials next = partials_new(2 * sweep->partials.count);
    for (size_t i = 0; i < sweep->partials.count; i++) {
        Partial partial = sweep->partials.items[i];
        keep_if_sound(&next, partial, a, b);

        uint8_t beyond_a = partial.mates[a->place], beyond_b = partial.mates[b->place];
        if (beyond_a == b->place) {
            if (has_one_piece(&partial))
                sweep->routes = count_add(sweep->routes, partial.count);
        } else if (beyond_a != PASSED && beyond_b != PASSED) {
            partial.mates[a->place] = partial.mates[b->place] = PASSED;
            partial.mates[beyond_a] = beyond_b;
            partial.mates[beyond_b] = beyond_a;
            keep_if_sound(&next, partial, a, b);
        }
    }
    sweep->steps += sweep->partials.count;
    partials_free(&sweep->partials);
    sweep->partials = next;
    sweep->places_used &=
        ~((uint32_t)!a->undecided << a->place | (uint32_t)!b->undecided << b->place);
}

static bool give_place(Sweep *sweep, uint32_t junction) {
    Visit *visit = &sweep->visits[junction];
    if (visit->place != NO_PLACE)
        return true;
    if (sweep->places_used == UINT32_MAX)
        return false;
    visit->place = (uint8_t)__builtin_ctz(~sweep->places_used);
    sweep->places_used |= 1U << visit->place;
    sweep->frontier[visit->place] = junction;
    return true;
}

/* Decides the junction's links to those swept before it. */
static bool take_in(Sweep *sweep, uint32_t index) {
    const Junction *junction = &sweep->junctions[index];
    if (!give_place(sweep, index))
        return false;
    sweep->visits[index].swept = true;
    for (uint32_t i = 0; i < junction->link_count; i++) {
        if (sweep->steps + sweep->partials.count > ROUTES_MAX_STEPS)
            return false;
        if (sweep->visits[junction->links[i]].swept)
            decide_link(sweep, &sweep->visits[index], &sweep->visits[junction->links[i]]);
    }
    return true;
}

/* The cost grows steeply with the frontier, so the next junction is the one beside it that widens
 * it least, and of those the nearest to the start. Returns false when there is none. */
static bool choose_next(const Sweep *sweep, const uint32_t *from_start, uint32_t *chosen) {
    uint64_t best = UINT64_MAX;
    for (uint32_t places = sweep->places_used; places; places &= places - 1) {
        uint32_t member = sweep->frontier[__builtin_ctz(places)];
        const Junction *edge = &sweep->junctions[member];
        for (uint32_t i = 0; i < edge->link_count && sweep->visits[member].swept; i++) {
            const Junction *candidate = &sweep->junctions[edge->links[i]];
            if (sweep->visits[edge->links[i]].swept)
                continue;
            uint64_t widening = 4;
            bool stays = false;
            for (uint32_t j = 0; j < candidate->link_count; j++) {
                const Visit *other = &sweep->visits[candidate->links[j]];
                stays |= !other->swept;
                widening -= other->swept && other->undecided == 1;
            }
            uint64_t cost = (widening + stays) << 32 | from_start[candidate->cell];
            if (cost < best) {
                best = cost;
                *chosen = edge->links[i];
            }
        }
    }
    return best != UINT64_MAX;
}

static RouteCount sweep_junctions(const Maze *maze, const Junction *junctions, uint32_t count) {
    Sweep sweep = {junctions, mem_array(count, sizeof(Visit)), .partials = partials_new(1)};
    for (uint32_t i = 0; i < count; i++)
        sweep.visits[i] = (Visit){NO_PLACE, (uint8_t)junctions[i].link_count};
    give_place(&sweep, START_JUNCTION);
    give_place(&sweep, EXIT_JUNCTION);
    Partial first = {.mates = {EXIT_JUNCTION, START_JUNCTION}, .count = 1};
    for (unsigned place = 2; place < ROUTES_MAX_FRONTIER; place++)
        first.mates[place] = (uint8_t)place;
    partials_add(&sweep.partials, &first);

    uint32_t *from_start = maze_distances(maze, maze->start), next = START_JUNCTION;
    bool within_limits;
    do
        within_limits = take_in(&sweep, next);
    while (within_limits && sweep.routes <= LARGEST_COUNT &&
           choose_next(&sweep, from_start, &next));

    free(from_start);
    free(sweep.visits);
    partials_free(&sweep.partials);
    return within_limits || sweep.routes > LARGEST_COUNT ? count_result(sweep.routes)
                                                         : (RouteCount){COUNT_TOO_HARD};
}

RouteCount maze_count_routes(const Maze *maze) {
    if (maze->start == maze->exit)
        return count_result(1);
    uint32_t count;
    Junction *junctions = maze_junctions(maze, ROUTES_MAX_JUNCTIONS, &count);
    RouteCount result =
        junctions ? sweep_junctions(maze, junctions, count) : (RouteCount){COUNT_TOO_HARD};
    free(junctions);
    return result;
}
