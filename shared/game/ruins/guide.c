#include "game/ruins/guide.h"

#include <string.h>

#include "base/memory.h"

void guide_init(Guide *guide, const Quest *mapped, const Maze *map) {
    *guide =
        (Guide){.possible = mem_array(maze_cells(map), 1), .probes = mem_array(maze_cells(map), 1)};
    ruins_make_map(mapped, map, &guide->quest, &guide->maze);
    guide_spread(guide, UINT32_MAX);
}

void guide_free(Guide *guide) {
    maze_free(&guide->maze);
    quest_free(&guide->quest);
    free(guide->possible);
    free(guide->probes);
    *guide = (Guide){0};
}

static void count_possible(Guide *guide) {
    guide->possible_count = 0;
    for (Cell cell = 0; cell < maze_cells(&guide->maze); cell++) {
        guide->possible_count += guide->possible[cell];
        guide->cell = guide->possible[cell] ? cell : guide->cell;
    }
}

/* Each possible cell gives way to its neighbours on these sides. A wall may have a hole. */
static void move_possible(Guide *guide, Sides sides, bool may_stay) {
    const Maze *maze = &guide->maze;
    uint8_t *moved = mem_array(maze_cells(maze), 1);
    for (Cell cell = 0; cell < maze_cells(maze); cell++) {
        if (!guide->possible[cell])
            continue;
        moved[cell] |= may_stay;
        for (Sides ways = sides & maze_inner_sides(maze, cell); ways; ways &= ways - 1)
            moved[maze_neighbour(maze, cell, sides_first(ways))] = 1;
    }
    free(guide->possible);
    guide->possible = moved;
    count_possible(guide);
}

void guide_follow(Guide *guide, Direction way) {
    move_possible(guide, way, way == NOWHERE);
}

void guide_spread(Guide *guide, uint32_t turns) {
    if (turns >= guide->maze.width + guide->maze.height) {
        memset(guide->possible, 1, maze_cells(&guide->maze));
        turns = 1;
    }
    while (turns-- > 0)
        move_possible(guide, ALL_SIDES, true);
}

static bool fits(const Guide *guide, const Senses *told, Cell cell) {
    const Maze *maze = &guide->maze;
    const Site *site = &guide->quest.sites[cell];
    Sides old_exits = maze_exits(maze, cell) & ~(Sides)site->holes;
    Sides inner = maze_inner_sides(maze, cell);
    bool good =
        cell != maze->exit && value_or(told->landmark, site->landmark) == site->landmark &&
        (!told->exits.set || ((told->exits.value | told->rubble) & ~told->holes) == old_exits) &&
        !(told->rubble & ~old_exits) && !(told->seal & ~(Sides)site->seals) &&
        !((told->holes | told->snores) & ~inner) && !(told->holes & old_exits);
    for (Sides sides = ALL_SIDES; good && sides; sides &= sides - 1) {
        Direction side = sides_first(sides);
        uint8_t heard = told->sounds[direction_index(side)];
        good = !heard || (inner & side &&
                          guide->quest.sites[maze_neighbour(maze, cell, side)].landmark == heard);
    }
    return good;
}

bool guide_fits(const Guide *guide, const Senses *told) {
    for (Cell cell = 0; cell < maze_cells(&guide->maze); cell++)
        if (guide->possible[cell] && fits(guide, told, cell))
            return true;
    return false;
}

/* A report that lists the exits is whole, so it also shows what the explorer's tools have cleared.
 */
static void pencil_in(Guide *guide, const Senses *told) {
    Maze *maze = &guide->maze;
    for (Sides sides = maze_inner_sides(maze, guide->cell); sides; sides &= sides - 1) {
        Direction side = sides_first(sides);
        Cell beyond = maze_neighbour(maze, guide->cell, side);
        Feature rubble = {FEATURE_RUBBLE, .cell = guide->cell, .side = side};
        Feature sleeper = {FEATURE_SLEEPER, .cell = beyond};
        if (told->holes & side) {
            maze_open(maze, guide->cell, side);
            quest_mark(&guide->quest, maze, &(Feature){FEATURE_HOLE, 0, guide->cell, side}, true);
        }
        if ((told->rubble | told->exits.value) & side)
            quest_mark(&guide->quest, maze, &rubble, told->rubble & side);
        if ((told->snores | told->exits.value) & side)
            quest_mark(&guide->quest, maze, &sleeper, told->snores & side);
    }
}

void guide_take_report(Guide *guide, const Senses *told) {
    if (!guide_fits(guide, told))
        guide_spread(guide, UINT32_MAX);
    for (Cell cell = 0; cell < maze_cells(&guide->maze); cell++)
        guide->possible[cell] &= fits(guide, told, cell);
    count_possible(guide);
    guide->last = *told;
    if (guide->possible_count == 1)
        pencil_in(guide, told);
}

/* A lower cost is better. A way that may lead into a guard's path is the last resort. */
static uint32_t cost_of_probe(const Guide *guide, Direction way) {
    enum { RISK = 1 << 20 };
    const Maze *maze = &guide->maze;
    uint32_t cost = 0;
    for (Cell cell = 0; cell < maze_cells(maze); cell++) {
        if (guide->possible[cell] && maze_inner_sides(maze, cell) & way) {
            Cell beyond = maze_neighbour(maze, cell, way);
            cost += guide->probes[beyond] + (guide->quest.sites[beyond].monster ? RISK : 0U);
        }
    }
    return cost;
}

static Direction choose_probe(Guide *guide) {
    Direction best = NOWHERE;
    for (Sides ways = guide->last.exits.value & ~(guide->last.seal | guide->last.snores); ways;
         ways &= ways - 1)
        if (!best || cost_of_probe(guide, sides_first(ways)) < cost_of_probe(guide, best))
            best = sides_first(ways);
    for (Cell cell = 0; cell < maze_cells(&guide->maze); cell++)
        if (guide->possible[cell] && guide->probes[cell] < UINT8_MAX)
            guide->probes[cell]++;
    return best;
}

bool guide_plan(Guide *guide, uint32_t beat, Buffer *plan) {
    if (guide->possible_count == 1) {
        Place place = {.cell = guide->cell, .refuge = guide->cell, .open = AMBER, .beat = beat};
        return quest_plan(&guide->quest, &guide->maze, place, false, plan);
    }
    Direction way = guide->possible_count ? choose_probe(guide) : NOWHERE;
    if (way)
        buffer_append(plan, &(uint8_t){(uint8_t)way}, 1);
    return way;
}

static void count_marks(const Guide *guide, Proof *proof) {
    for (Cell cell = 0; cell < maze_cells(&guide->maze); cell++) {
        const Site *site = &guide->quest.sites[cell];
        proof->rubble_met += sides_count(site->rubble & (SOUTH | EAST));
        proof->holes_met += sides_count(site->holes & (SOUTH | EAST));
        proof->sleepers_met += site->sleeper != 0;
    }
}

/* The table gives each door's answer from its runes, so the pair can open every one. */
Proof guide_prove(const Quest *quest, const Maze *maze) {
    enum { MOST_TURNS_A_CELL = 4 };
    Guide guide;
    guide_init(&guide, quest, maze);
    Place place = quest_first_place(maze);
    place.opens_seals = true;
    Proof proof = {0};
    Buffer plan = {0};
    for (size_t done = 0; !proof.won && proof.turns < MOST_TURNS_A_CELL * maze_cells(maze);) {
        Senses senses = ruins_sense(quest, maze, place.cell);
        guide_take_report(&guide, &senses);
        if (done == plan.length || senses_have_news(&senses)) {
            plan.length = done = 0;
            proof.probes += guide.possible_count > 1;
            if (!guide_plan(&guide, place.beat, &plan))
                break;
        }
        Direction way = plan.bytes[done++];
        if (quest_turn(quest, maze, &place, way).kind >= TURN_CAUGHT)
            break;
        guide_follow(&guide, way);
        proof.turns++;
        proof.won = place.cell == maze->exit;
    }
    count_marks(&guide, &proof);
    buffer_free(&plan);
    guide_free(&guide);
    return proof;
}
