#include "game/view.h"

#include "base/memory.h"

void view_init(View *view, const Game *game, uint32_t racer) {
    *view = (View){
        .racer = racer,
        .sight = game->mode->sight(game, racer),
        .shown = mem_array(game->racer_count, sizeof(Cell)),
    };
    if (view->sight == SIGHT_NEARBY) {
        view->seen = mem_array(maze_cells(&game->maze) / 8 + 1, 1);
        view->stood = mem_array(maze_cells(&game->maze) / 8 + 1, 1);
    }
}

void view_free(View *view) {
    free(view->seen);
    free(view->stood);
    free(view->shown);
    *view = (View){.racer = NO_RACER};
}

void view_scratch_free(ViewScratch *scratch) {
    flood_free(&scratch->flood);
    free(scratch->reveals);
    free(scratch->uncovered);
    free(scratch->is_uncovered);
    *scratch = (ViewScratch){0};
}

static bool has_bit(const uint8_t *bits, Cell cell) {
    return bits[cell / 8] >> cell % 8 & 1;
}

/* Returns false if it was set already. */
static bool set_bit(uint8_t *bits, Cell cell) {
    bool was_set = has_bit(bits, cell);
    bits[cell / 8] |= (uint8_t)(1U << cell % 8);
    return !was_set;
}

/* Walls do not change during a game, so a flood from the same cell is still good. */
static const Flood *cells_in_sight(const View *view, const Game *game, ViewScratch *scratch) {
    Flood *flood = &scratch->flood;
    Cell here = game->racers[view->racer].cell;
    if (!flood->cells)
        flood_init(flood, &game->maze);
    if (flood->count == 0 || flood->cells[0] != here)
        flood_run(flood, &game->maze, here, game->rules.fog, NULL);
    return flood;
}

static void uncover(ViewScratch *scratch, const Maze *maze, Cell cell) {
    if (!scratch->uncovered) {
        scratch->uncovered = mem_array(maze_cells(maze), sizeof(Reveal));
        scratch->is_uncovered = mem_array(maze_cells(maze) / 8 + 1, 1);
    }
    if (set_bit(scratch->is_uncovered, cell))
        scratch->uncovered[scratch->uncovered_count++] = (Reveal){cell, maze->walls[cell]};
}

const Reveal *view_take_reveals(View *view, ViewScratch *scratch, uint32_t *count) {
    if (view->sight != SIGHT_UNCOVERED) {
        *count = (uint32_t)scratch->reveal_count;
        scratch->reveal_count = 0;
        return scratch->reveals;
    }
    *count = (uint32_t)(scratch->uncovered_count - view->uncovered_told);
    view->uncovered_told = scratch->uncovered_count;
    return *count ? scratch->uncovered + scratch->uncovered_count - *count : NULL;
}

void view_look(View *view, const Game *game, ViewScratch *scratch) {
    if (view->sight != SIGHT_NEARBY || !set_bit(view->stood, game->racers[view->racer].cell))
        return;
    const Flood *flood = cells_in_sight(view, game, scratch);
    for (uint32_t i = 0; i < flood->count; i++) {
        Cell cell = flood->cells[i];
        if (!set_bit(view->seen, cell))
            continue;
        if (game->shared_fog)
            uncover(scratch, &game->maze, cell);
        scratch->reveals = mem_grow(scratch->reveals, scratch->reveal_count,
                                    &scratch->reveal_capacity, sizeof(Reveal));
        scratch->reveals[scratch->reveal_count++] = (Reveal){cell, game->maze.walls[cell]};
    }
}

uint32_t view_sightings(View *view, const Game *game, ViewScratch *scratch,
                        Sighting sightings[MAX_RACERS]) {
    if (view->sight == SIGHT_NONE)
        return 0;
    const Flood *nearby = view->sight == SIGHT_NEARBY ? cells_in_sight(view, game, scratch) : NULL;
    uint32_t count = 0;
    for (uint32_t racer = 0; racer < game->racer_count; racer++) {
        Cell cell = game->racers[racer].cell;
        if (nearby && !flood_reached(nearby, cell))
            cell = NO_CELL;
        if (racer != view->racer && cell != view->shown[racer]) {
            view->shown[racer] = cell;
            sightings[count++] = (Sighting){racer, {cell != NO_CELL, cell}};
        }
    }
    return count;
}

uint8_t *view_restart(View *view, const Game *game, ViewScratch *scratch) {
    view_look(view, game, scratch);
    scratch->reveal_count = 0;
    for (uint32_t racer = 0; racer < game->racer_count; racer++)
        view->shown[racer] = NO_CELL;

    uint8_t *walls = mem_array(maze_cells(&game->maze), 1);
    for (Cell cell = 0; cell < maze_cells(&game->maze); cell++) {
        bool known =
            view->sight == SIGHT_NEARBY ? has_bit(view->seen, cell) : view->sight == SIGHT_ALL;
        walls[cell] = known ? game->maze.walls[cell] : WALLS_UNSEEN;
    }
    view->uncovered_told = scratch->uncovered_count;
    for (size_t i = 0; view->sight == SIGHT_UNCOVERED && i < scratch->uncovered_count; i++)
        walls[scratch->uncovered[i].cell] = (uint8_t)scratch->uncovered[i].walls;
    return walls;
}
