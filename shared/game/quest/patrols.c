/* Monsters walk four cells there and back, across the explorer's way.
 *
 * Patrols never touch each other, so there is always a safe cell to wait in beside one. A walk
 * there and back looks the same with time reversed, so whoever got past a monster can get back.
 * Keys are kept and the lever can always be pulled, and so no play makes a quest unwinnable. */
#include "game/quest/builder.h"
#include "maze/carver.h"

enum { TRIES_PER_MONSTER = 60 };

typedef struct {
    Cell cells[PATROL_CELLS];
} Patrol;

static uint32_t position_on(uint32_t beat) {
    return beat < PATROL_CELLS ? beat : BEATS - beat;
}

/* Returns PATROL_CELLS if the cell is not on the patrol. */
static uint32_t position_of(const Patrol *patrol, uint32_t length, Cell cell) {
    for (uint32_t position = 0; position < length; position++)
        if (patrol->cells[position] == cell)
            return position;
    return PATROL_CELLS;
}

/* Doors and gates are kept clear, so nobody has to wait for one in a monster's path. */
static bool can_be_patrolled(const QuestBuilder *builder, Cell cell) {
    const Quest *quest = builder->quest;
    for (Sides ways = maze_exits(builder->maze, cell); ways; ways &= ways - 1)
        if (quest->sites[maze_neighbour(builder->maze, cell, sides_first(ways))].monster ||
            quest->sites[maze_neighbour(builder->maze, cell, sides_first(ways))].sleeper ||
            quest_barrier(quest, cell, sides_first(ways)) != NO_BARRIER)
            return false;
    return is_vacant(builder, cell) && !site_has_obstacle(&quest->sites[cell]);
}

static bool draw_patrol(QuestBuilder *builder, Cell first, Patrol *patrol) {
    const Maze *maze = builder->maze;
    Cell cell = first;
    Direction back = NOWHERE;
    for (uint32_t length = 0; length < PATROL_CELLS; length++) {
        if (length > 0) {
            Sides onward = maze_exits(maze, cell) & ~(Sides)back;
            if (!onward)
                return false;
            Direction way = random_side(&builder->random, onward);
            cell = maze_neighbour(maze, cell, way);
            back = direction_opposite(way);
        }
        if (!can_be_patrolled(builder, cell) || position_of(patrol, length, cell) < PATROL_CELLS)
            return false;
        patrol->cells[length] = cell;
    }
    return true;
}

/* Returns a bit for each position that can be reached unharmed after stepping in at `entry`. */
static unsigned positions_in_reach(uint32_t entry) {
    bool safe[BEATS][PATROL_CELLS] = {0};
    unsigned reach = 0;
    for (uint32_t turn = 0; turn < BEATS * BEATS; turn++) {
        uint32_t now = turn % BEATS, next = (turn + 1) % BEATS;
        for (uint32_t to = 0; to < PATROL_CELLS; to++) {
            bool arrives = to == entry;
            for (uint32_t from = 0; from < PATROL_CELLS; from++)
                arrives |= safe[now][from] && gap_u32(from, to) <= 1 &&
                           !(position_on(now) == to && position_on(next) == from);
            safe[next][to] = arrives && position_on(next) != to;
            reach |= (unsigned)safe[next][to] << to;
        }
    }
    return reach;
}

/* Finds where the walk enters or leaves the patrol, and where other passages do. */
static void find_mouths(const QuestBuilder *builder, const Patrol *patrol, unsigned *on_walk,
                        unsigned *any) {
    for (uint32_t position = 0; position < PATROL_CELLS; position++) {
        Cell cell = patrol->cells[position];
        for (Sides ways = maze_exits(builder->maze, cell); ways; ways &= ways - 1) {
            Cell beyond = maze_neighbour(builder->maze, cell, sides_first(ways));
            if (position_of(patrol, PATROL_CELLS, beyond) < PATROL_CELLS)
                continue;
            *any |= 1U << position;
            *on_walk |= builder->walk[cell] & sides_first(ways) ? 1U << position : 0;
        }
    }
}

/* A monster is passed by timing, or by ducking into a side passage and coming out behind it. */
static bool can_be_passed(const QuestBuilder *builder, const Patrol *patrol) {
    unsigned on_walk = 0, mouths = 0;
    find_mouths(builder, patrol, &on_walk, &mouths);
    unsigned reached = on_walk & (0U - on_walk);
    for (uint32_t round = 0; round < PATROL_CELLS; round++)
        for (uint32_t position = 0; position < PATROL_CELLS; position++)
            if (reached >> position & 1)
                reached |= positions_in_reach(position) & mouths;
    return on_walk != 0 && (on_walk & ~reached) == 0;
}

static Cell random_cell_of_walk(QuestBuilder *builder) {
    Cell cell;
    do
        cell = random_cell(&builder->random, builder->maze);
    while (!builder->walk[cell]);
    return cell;
}

void quest_place_patrols(QuestBuilder *builder, uint32_t wanted) {
    uint32_t first_kind = random_below(&builder->random, MONSTER_KINDS);
    for (uint32_t placed = 0, try = 0; placed < wanted && try < wanted * TRIES_PER_MONSTER; try++) {
        Patrol patrol;
        if (!draw_patrol(builder, random_cell_of_walk(builder), &patrol) ||
            !can_be_passed(builder, &patrol))
            continue;
        uint32_t kind = (first_kind + placed++) % MONSTER_KINDS;
        uint32_t head_start = random_below(&builder->random, BEATS);
        for (uint32_t beat = 0; beat < BEATS; beat++)
            quest_add(builder->quest, builder->maze,
                      (Feature){FEATURE_MONSTER, kind,
                                patrol.cells[position_on((beat + head_start) % BEATS)],
                                .beat = beat});
    }
}
