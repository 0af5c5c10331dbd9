#include "client/core/interpolation.h"

typedef struct {
    Direction first;
    uint32_t steps; /* 0 for no way */
} ShortRoute;

/* Returns the first step of a route of exactly `steps` that does not begin `back`, or NOWHERE. */
static Direction first_step(const Maze *maze, Cell from, Cell to, uint32_t steps, Direction back) {
    if (maze_manhattan(maze, from, to) > steps)
        return NOWHERE;
    for (Sides exits = maze_exits(maze, from) & ~(Sides)back; exits; exits &= exits - 1) {
        Direction side = sides_first(exits);
        Cell next = maze_neighbour(maze, from, side);
        if (steps == 1 ? next == to
                       : first_step(maze, next, to, steps - 1, direction_opposite(side)) != NOWHERE)
            return side;
    }
    return NOWHERE;
}

/* Fog reads as solid, so a way leads only through passages that have been seen. */
static ShortRoute shortest_route(const Maze *maze, Cell from, Cell to) {
    if (from >= maze_cells(maze) || to >= maze_cells(maze))
        return (ShortRoute){0};
    for (uint32_t steps = 1; steps <= INTERPOLATION_MAX_STEPS; steps++) {
        Direction first = first_step(maze, from, to, steps, NOWHERE);
        if (first != NOWHERE)
            return (ShortRoute){first, steps};
    }
    return (ShortRoute){0};
}

/* This is faster than the pace, so a step that is on time never waits, and a delay wears off. */
static uint32_t step_interval_ms(const Race *race, uint32_t behind) {
    return behind >= INTERPOLATION_CATCH_UP_STEPS ? race->rules.step_ms / 2
                                                  : race->rules.step_ms * 4 / 5;
}

static Millis advance_racer(Interpolation *interpolation, const Race *race, uint32_t racer,
                            Millis now) {
    Cell *shown = &interpolation->cells[racer], known = race->cells[racer];
    if (*shown == known)
        return NEVER;
    bool walks = interpolation->begun && !race->over && racer != race->you &&
                 race->standings[racer].status == RACER_RACING;
    ShortRoute way = walks ? shortest_route(&race->maze, *shown, known) : (ShortRoute){0};
    if (way.steps == 0) {
        *shown = known;
        return NEVER;
    }
    /* A step that is all but due shares this frame, or a crowd would need a frame for each. */
    if (now + race->rules.step_ms / 10 >=
        interpolation->moved_at[racer] + step_interval_ms(race, way.steps)) {
        *shown = maze_neighbour(&race->maze, *shown, way.first);
        interpolation->moved_at[racer] = now;
        way.steps--;
    }
    return way.steps ? interpolation->moved_at[racer] + step_interval_ms(race, way.steps) : NEVER;
}

Millis interpolation_advance(Interpolation *interpolation, const Race *race, Millis now) {
    Millis due = NEVER;
    for (uint32_t racer = 0; racer < race->racer_count; racer++)
        due = earliest(due, advance_racer(interpolation, race, racer, now));
    interpolation->begun = true;
    return due;
}
