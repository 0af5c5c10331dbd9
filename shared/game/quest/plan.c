/* A breadth-first search over every place that the explorer can be in. */
#include "base/memory.h"
#include "game/quest/quest.h"

/* Each place has a byte for the turn that first reached it: a plan's byte, plus these flags. */
enum { TOOK_KEY = 32, REACHED = 64, PLAN_BITS = PULL_LEVER | ALL_SIDES };

typedef struct {
    const Quest *quest;
    const Maze *maze;
    bool with_lever;
    uint8_t *arrivals;
    uint32_t *queue;
    size_t count, capacity;
} Search;

/* The keys are the index's highest part, so no memory is touched for key sets that never occur. */
static uint32_t index_of(const Maze *maze, Place place) {
    return ((place.keys * maze_cells(maze) + place.cell) * BEATS + place.beat) * 2 +
           (place.open == VIOLET);
}

static Place place_at(const Maze *maze, uint32_t index) {
    uint32_t site = index / 2 / BEATS;
    return (Place){
        .cell = site % maze_cells(maze),
        .keys = site / maze_cells(maze),
        .open = index % 2 ? VIOLET : AMBER,
        .beat = index / 2 % BEATS,
        .opens_seals = true,
    };
}

static void reach(Search *search, Place place, unsigned arrival) {
    uint32_t index = index_of(search->maze, place);
    if (search->arrivals[index])
        return;
    search->arrivals[index] = (uint8_t)(arrival | REACHED);
    search->queue = mem_grow(search->queue, search->count, &search->capacity, sizeof index);
    search->queue[search->count++] = index;
}

static void try_way(Search *search, Place place, Direction way) {
    unsigned arrival = way;
    Turn turn = quest_turn(search->quest, search->maze, &place, way);
    if (turn.kind == TURN_GATE_SHUT && search->with_lever) {
        place.open = other_gate_colour(place.open);
        arrival |= PULL_LEVER;
        turn = quest_turn(search->quest, search->maze, &place, way);
    }
    if (turn_was_taken(turn) && turn.kind != TURN_CAUGHT)
        reach(search, place, arrival | (turn.kind == TURN_FOUND_KEY ? TOOK_KEY : 0U));
}

static void trace_back(const Search *search, Place place, Buffer *plan) {
    size_t first = plan->length;
    for (uint32_t index; (index = index_of(search->maze, place)) != search->queue[0];) {
        uint8_t arrival = search->arrivals[index];
        buffer_append(plan, &(uint8_t){arrival & PLAN_BITS}, 1);
        if (arrival & TOOK_KEY)
            place.keys &= ~(1U << (search->quest->sites[place.cell].key - 1));
        if (arrival & PULL_LEVER)
            place.open = other_gate_colour(place.open);
        place.cell =
            maze_neighbour(search->maze, place.cell, direction_opposite(arrival & ALL_SIDES));
        place.beat = (place.beat + BEATS - 1) % BEATS;
    }
    for (size_t low = first, high = plan->length; low + 1 < high; low++, high--) {
        uint8_t last = plan->bytes[high - 1];
        plan->bytes[high - 1] = plan->bytes[low];
        plan->bytes[low] = last;
    }
}

/* The search waits as early as it can, but people expect to wait next to the monster. */
static void put_off_waits(const Search *search, Cell cell, uint8_t *turns, size_t count) {
    const Site *sites = search->quest->sites;
    for (size_t i = 0, first_wait = 0; i < count; i++) {
        uint8_t turn = turns[i];
        if (turn == NOWHERE)
            continue;
        Cell next = maze_neighbour(search->maze, cell, turn & ALL_SIDES);
        if (sites[cell].monster || sites[next].monster)
            first_wait = i;
        turns[i] = NOWHERE;
        turns[first_wait++] = turn;
        cell = next;
    }
}

bool quest_plan(const Quest *quest, const Maze *maze, Place from, bool with_lever, Buffer *plan) {
    size_t places = ((size_t)maze_cells(maze) << KEY_COLOURS) * BEATS * 2;
    Search search = {quest, maze, with_lever, mem_array(places, 1)};
    reach(&search, from, 0);
    bool found = false;
    size_t first = plan->length;
    for (size_t next = 0; next < search.count && !found; next++) {
        Place place = place_at(maze, search.queue[next]);
        found = place.cell == maze->exit;
        if (found)
            trace_back(&search, place, plan);
        try_way(&search, place, NOWHERE); /* Waiting comes first, or plans would pace about. */
        for (Sides ways = maze_exits(maze, place.cell); ways; ways &= ways - 1)
            try_way(&search, place, sides_first(ways));
    }
    if (plan->length > first)
        put_off_waits(&search, from.cell, plan->bytes + first, plan->length - first);
    free(search.arrivals);
    free(search.queue);
    return found;
}
