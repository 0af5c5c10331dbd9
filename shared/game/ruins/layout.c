#include "game/ruins/layout.h"

#include <string.h>

#include "base/memory.h"
#include "maze/carver.h"
#include "maze/solve.h"

enum {
    TRIES = 40,
    CELLS_PER_LOOP = 20,
    SHORTEST_DETOUR = 2,
    LONGEST_DETOUR = 14,
    MOST_SAVED_BY_A_HOLE = 6,
    NO_ZONE = UINT8_MAX,
};

static void close_passage(Maze *maze, Cell cell, Direction side) {
    maze->walls[cell] |= (uint8_t)side;
    maze->walls[maze_neighbour(maze, cell, side)] |= (uint8_t)direction_opposite(side);
}

static void find_route(Layout *layout) {
    const Maze *maze = &layout->walkable;
    uint32_t *to_exit = maze_distances(maze, maze->exit);
    layout->route_steps = to_exit[maze->start];
    layout->route[0] = maze->start;
    for (uint32_t i = 0; i < layout->route_steps; i++)
        layout->route[i + 1] = maze_neighbour(maze, layout->route[i],
                                              maze_way_nearer(maze, to_exit, layout->route[i]));
    free(to_exit);
}

static Direction way_on(const Layout *layout, uint32_t step) {
    Sides ways = maze_exits(&layout->walkable, layout->route[step]);
    while (maze_neighbour(layout->maze, layout->route[step], sides_first(ways)) !=
           layout->route[step + 1])
        ways &= ways - 1;
    return sides_first(ways);
}

/* The walk is about twice the maze's width plus its height, so that games of one level are alike.
 */
static void choose_ends(Layout *layout) {
    Maze *maze = layout->maze;
    maze->exit = random_cell(layout->random, maze);
    uint32_t *to_exit = maze_distances(maze, maze->exit);
    uint32_t longest =
        min_u32((maze->width + maze->height) * 2, to_exit[maze_farthest(maze, to_exit)]);
    do
        maze->start = random_cell(layout->random, maze);
    while (to_exit[maze->start] > longest || to_exit[maze->start] * 5 < longest * 4);
    free(to_exit);
}

/* Every cell joins the zone of the nearest cell of the route. */
static void spread_zones(Layout *layout) {
    const Maze *maze = layout->maze;
    Cell *queue = mem_array(maze_cells(maze), sizeof(Cell));
    uint32_t count = layout->route_steps + 1;
    memcpy(queue, layout->route, count * sizeof(Cell));
    for (uint32_t next = 0; next < count; next++) {
        for (Sides ways = maze_exits(maze, queue[next]); ways; ways &= ways - 1) {
            Cell beyond = maze_neighbour(maze, queue[next], sides_first(ways));
            if (layout->zones[beyond] == NO_ZONE) {
                layout->zones[beyond] = layout->zones[queue[next]];
                queue[count++] = beyond;
            }
        }
    }
    free(queue);
}

/* The doors cut the route into equal parts. Any other passage between two zones is walled up. */
static void place_seals(Layout *layout) {
    Maze *maze = layout->maze;
    uint32_t zone_count = layout->level->seals + 1, words[RUNE_ROWS * RUNE_MOST_COPIES];
    for (uint32_t i = 0; i < COUNT_OF(words); i++)
        words[i] = i;
    random_shuffle(layout->random, words, COUNT_OF(words));
    memset(layout->zones, NO_ZONE, maze_cells(maze));
    for (uint32_t step = 0; step <= layout->route_steps; step++) {
        uint32_t zone = step * zone_count / (layout->route_steps + 1);
        layout->zones[layout->route[step]] = (uint8_t)zone;
        if (step > 0 && zone != layout->zones[layout->route[step - 1]])
            quest_add(layout->quest, maze,
                      (Feature){FEATURE_SEAL, 0, layout->route[step - 1], way_on(layout, step - 1),
                                .word = words[zone]});
    }
    spread_zones(layout);
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        for (Sides ways = maze_exits(maze, cell) & ~(Sides)layout->quest->sites[cell].seals; ways;
             ways &= ways - 1)
            if (layout->zones[maze_neighbour(maze, cell, sides_first(ways))] != layout->zones[cell])
                close_passage(maze, cell, sides_first(ways));
    memcpy(layout->walkable.walls, maze->walls, maze_cells(maze));
}

static bool is_plain(const Layout *layout, Cell cell) {
    return !site_has_obstacle(&layout->quest->sites[cell]) && cell != layout->maze->start &&
           cell != layout->maze->exit;
}

/* Opens a random wall of the cell in the walkable maze, if the route's length then lies in the
 * range. Returns its side, or NOWHERE. */
static Direction try_opening(Layout *layout, Cell cell, uint32_t fewest, uint32_t most) {
    Maze *maze = layout->maze;
    Sides walls = maze_inner_sides(maze, cell) & ~maze_exits(maze, cell);
    Direction side = walls ? random_side(layout->random, walls) : NOWHERE;
    Cell beyond = maze_neighbour(maze, cell, side);
    if (!side || layout->zones[beyond] != layout->zones[cell] ||
        layout->quest->sites[cell].sleeper || layout->quest->sites[beyond].sleeper)
        return NOWHERE;
    maze_open(&layout->walkable, cell, side);
    uint32_t steps = maze_route_steps(&layout->walkable);
    if (steps < fewest || steps > most) {
        close_passage(&layout->walkable, cell, side);
        return NOWHERE;
    }
    maze_open(maze, cell, side);
    return side;
}

/* Makes sure that there is a way round what was just blocked, and that it is longer. */
static bool find_detour(Layout *layout) {
    uint32_t fewest = layout->route_steps + SHORTEST_DETOUR;
    uint32_t most = layout->route_steps + LONGEST_DETOUR;
    uint32_t steps = maze_route_steps(&layout->walkable), cells = maze_cells(layout->maze);
    if (steps <= most)
        return steps >= fewest;
    for (uint32_t try = 0; try < 2 * cells; try++)
        if (try_opening(layout, random_cell(layout->random, layout->maze), fewest, most))
            return true;
    return false;
}

/* Puts rubble or a sleeper on the route, past its first steps. */
static bool block_route(Layout *layout, FeatureKind kind) {
    Maze *walkable = &layout->walkable;
    for (uint32_t try = 0; try < TRIES; try++) {
        uint32_t step = 2 + random_below(layout->random, layout->route_steps - 3);
        Cell cell = layout->route[step];
        Direction way = way_on(layout, step);
        Sides blocked = kind == FEATURE_SLEEPER ? maze_exits(walkable, cell) : way;
        if (!is_plain(layout, cell) || !is_plain(layout, layout->route[step + 1]) ||
            (kind == FEATURE_SLEEPER && layout->zones[cell] == 0))
            continue;
        Feature feature = {kind, .cell = cell, .side = kind == FEATURE_RUBBLE ? way : NOWHERE};
        feature.which = kind == FEATURE_SLEEPER ? random_below(layout->random, MONSTER_KINDS) : 0;
        for (Sides sides = blocked; sides; sides &= sides - 1)
            close_passage(walkable, cell, sides_first(sides));
        quest_mark(layout->quest, layout->maze, &feature, true);
        if (find_detour(layout)) {
            quest_add(layout->quest, layout->maze, feature);
            find_route(layout);
            return true;
        }
        quest_mark(layout->quest, layout->maze, &feature, false);
        for (Sides sides = blocked; sides; sides &= sides - 1)
            maze_open(walkable, cell, sides_first(sides));
    }
    return false;
}

/* A hole is beside the route. Some are short cuts, and some lead nowhere. */
static bool place_hole(Layout *layout) {
    for (uint32_t try = 0; try < TRIES; try++) {
        uint32_t steps = layout->route_steps;
        Cell cell = layout->route[random_below(layout->random, steps)];
        Direction side =
            is_plain(layout, cell)
                ? try_opening(layout, cell, steps - min_u32(steps, MOST_SAVED_BY_A_HOLE),
                              try < TRIES / 2 ? steps - 1 : steps)
                : NOWHERE;
        if (side) {
            quest_add(layout->quest, layout->maze, (Feature){FEATURE_HOLE, 0, cell, side});
            find_route(layout);
            return true;
        }
    }
    return false;
}

bool layout_make(Layout *layout) {
    const RuinsLevel *level = layout->level;
    Maze *maze = layout->maze;
    choose_ends(layout);
    maze_init(&layout->walkable, maze->width, maze->height);
    memcpy(layout->walkable.walls, maze->walls, maze_cells(maze));
    layout->walkable.start = maze->start;
    layout->walkable.exit = maze->exit;
    layout->zones = mem_array(maze_cells(maze), 1);
    layout->route = mem_array(maze_cells(maze), sizeof(Cell));
    find_route(layout);
    if (layout->route_steps < 4 * (level->seals + 1))
        return false;
    place_seals(layout);

    /* A few loops that save nothing keep the map from giving away where the detours are. */
    for (uint32_t loops = 0, try = 0; loops < maze_cells(maze) / CELLS_PER_LOOP && try < TRIES;
         try++)
        loops += try_opening(layout, random_cell(layout->random, maze), layout->route_steps,
                             layout->route_steps) != NOWHERE;
    bool good = true;
    for (uint32_t i = 0; good && i < level->sleepers + level->rubble; i++)
        good = block_route(layout, i < level->sleepers ? FEATURE_SLEEPER : FEATURE_RUBBLE);
    for (uint32_t i = 0; good && i < level->holes; i++)
        good = place_hole(layout);
    return good;
}

void layout_free(Layout *layout) {
    maze_free(&layout->walkable);
    free(layout->zones);
    free(layout->route);
}
