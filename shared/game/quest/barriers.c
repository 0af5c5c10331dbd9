/* A barrier stands at one distance from the treasure, across every passage by which the explorer
 * could get nearer than that. In a tree that is one passage; with loops there is still no way
 * round. Each key lies on the near side of its door, so the doors can be opened in order. */
#include "base/memory.h"
#include "game/quest/builder.h"
#include "maze/solve.h"

enum { STEPS_PER_DOOR = 20, STEPS_PER_GATE = 14, MOST_GATES = 8, STEPS_PER_KEY_DEPTH = 10 };

_Static_assert(KEY_COLOURS + MOST_GATES <= GATE_WORDS, "a word for each barrier");

typedef struct {
    QuestBuilder *builder;
    uint32_t *to_exit, *from_start;
    Cell *reached; /* from the start, short of the barrier being placed; in order */
    uint32_t reached_count;
    uint32_t first_new; /* the first of them that lies past the last door */
    uint8_t *is_reached;
} Advance;

static void spread_to(Advance *advance, uint32_t level) {
    const Maze *maze = advance->builder->maze;
    for (uint32_t i = 0; i < advance->reached_count; i++) {
        Cell cell = advance->reached[i];
        for (Sides ways = maze_exits_unmarked(maze, cell, advance->is_reached); ways;
             ways &= ways - 1) {
            Cell next = maze_neighbour(maze, cell, sides_first(ways));
            if (advance->to_exit[next] > level) {
                advance->is_reached[next] = 1;
                advance->reached[advance->reached_count++] = next;
            }
        }
    }
}

static void bar_the_way(Advance *advance, Feature barrier) {
    const Maze *maze = advance->builder->maze;
    for (uint32_t i = 0; i < advance->reached_count; i++) {
        barrier.cell = advance->reached[i];
        for (Sides ways = maze_exits_unmarked(maze, barrier.cell, advance->is_reached); ways;
             ways &= ways - 1) {
            barrier.side = sides_first(ways);
            quest_add(advance->builder->quest, maze, barrier);
        }
    }
}

/* A key lies off every shortest route. If possible, it is past the last door, in a dead end, and a
 * fair walk away. */
static Cell place_for_key(Advance *advance) {
    QuestBuilder *builder = advance->builder;
    uint32_t wanted_depth = 2 + one_per(builder, STEPS_PER_KEY_DEPTH, 20);
    uint32_t best_cost = UINT32_MAX;
    Cell best = NO_CELL;
    for (uint32_t i = 0; i < advance->reached_count; i++) {
        Cell cell = advance->reached[i];
        uint32_t depth =
            (advance->from_start[cell] + advance->to_exit[cell] - builder->route_steps) / 2;
        if (depth == 0 || !is_vacant(builder, cell))
            continue;
        bool dead_end = sides_count(maze_exits(builder->maze, cell)) == 1;
        uint32_t flaws =
            gap_u32(depth, wanted_depth) + (dead_end ? 0 : 4) + (i >= advance->first_new ? 0 : 6);
        uint32_t cost = flaws * 128 + random_byte(&builder->random);
        if (cost < best_cost) {
            best_cost = cost;
            best = cell;
        }
    }
    return best;
}

static bool place_door(Advance *advance, Colour colour) {
    Cell cell = place_for_key(advance);
    if (cell == NO_CELL)
        return false;
    quest_add(advance->builder->quest, advance->builder->maze,
              (Feature){FEATURE_KEY, colour, cell});
    bar_the_way(advance, (Feature){FEATURE_DOOR, colour});
    advance->first_new = advance->reached_count;
    return true;
}

/* Doors are spread evenly among the gates. The last barrier is a door, so that its key has the most
 * room. Gates alternate in colour, beginning with the colour that starts shut. */
static bool place_barriers(Advance *advance) {
    QuestBuilder *builder = advance->builder;
    uint32_t doors = one_per(builder, STEPS_PER_DOOR, KEY_COLOURS);
    uint32_t count = doors + one_per(builder, STEPS_PER_GATE, MOST_GATES);
    uint32_t colours[KEY_COLOURS] = {RED, BLUE, GREEN, SILVER}, placed = 0;
    random_shuffle(&builder->random, colours, KEY_COLOURS);
    uint32_t words[GATE_WORDS];
    for (uint32_t word = 0; word < GATE_WORDS; word++)
        words[word] = word;
    random_shuffle(&builder->random, words, GATE_WORDS);
    Colour gate = other_gate_colour(quest_first_place(builder->maze).open);

    for (uint32_t i = 0; i < count; i++) {
        /* Each barrier goes in the later half of its share of the route. */
        uint32_t end = (i + 1) * builder->route_steps / count;
        uint32_t share = end - i * builder->route_steps / count;
        uint32_t earlier = random_below(&builder->random, (share + 1) / 2);
        spread_to(advance, builder->route_steps - end + (i + 1 < count || placed ? earlier : 0));
        if ((i + 1) * doors / count > i * doors / count) {
            placed += place_door(advance, (Colour)colours[placed]);
        } else {
            bar_the_way(advance, (Feature){FEATURE_GATE, gate, .word = words[i]});
            gate = other_gate_colour(gate);
        }
    }
    return placed > 0;
}

bool quest_place_barriers(QuestBuilder *builder) {
    const Maze *maze = builder->maze;
    if (builder->route_steps < 2)
        return false;
    Advance advance = {
        .builder = builder,
        .to_exit = maze_distances(maze, maze->exit),
        .from_start = maze_distances(maze, maze->start),
        .reached = mem_array(maze_cells(maze), sizeof(Cell)),
        .reached_count = 1,
        .is_reached = mem_array(maze_cells(maze), 1),
    };
    advance.reached[0] = maze->start;
    advance.is_reached[maze->start] = 1;
    bool placed = place_barriers(&advance);
    free(advance.to_exit);
    free(advance.from_start);
    free(advance.reached);
    free(advance.is_reached);
    return placed;
}
