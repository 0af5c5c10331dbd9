#include "client/core/turns.h"

enum {
    USUAL_LEAD_STEPS = 4,
    EARLY_LEAD_STEPS = 6,
    SHORTEST_LEAD_STEP_MS = 80, /* At a faster pace, a hand is no more exact. */
    LATEST_BEND_KEY_MS = 600,
};

/* What counts against a way of reading the keys. A firm habit outweighs any one of them. */
enum { DOUBT_EARLY = 1, DOUBT_UNPRESSED_BEND = 2, DOUBT_FITS_NOWHERE = 3, FIRMEST_HABIT = 4 };

typedef enum { AT_JUNCTIONS, AT_BENDS_TOO } Habit;

static Arrival step_from(Arrival at, const Race *race, Intent step) {
    return (Arrival){maze_neighbour(&race->maze, at.cell, step.direction), step.direction,
                     max_u32(at.arrived_ms + race->rules.step_ms, step.asked_ms)};
}

static Lead lead_of(Intent key, Arrival at, const Race *race) {
    uint32_t step_ms = max_u32(race->rules.step_ms, SHORTEST_LEAD_STEP_MS);
    if (at.arrived_ms <= key.asked_ms + USUAL_LEAD_STEPS * step_ms)
        return LEAD_USUAL;
    return at.arrived_ms <= key.asked_ms + EARLY_LEAD_STEPS * step_ms ? LEAD_EARLY : LEAD_FAR;
}

typedef struct {
    Arrival at;
    Sides ways; /* none at a dead end, at the exit and in fog */
    bool is_bend;
    int bends_passed;
} Stop;

/* Follows the corridor to its end, or to the first bend that `bend_key` can be for. */
static Stop follow_corridor(Arrival at, const Race *race, Intent bend_key) {
    const Maze *maze = &race->maze;
    int bends = 0;
    for (uint32_t left = maze_cells(maze); left > 0 && at.cell != maze->exit; left--) {
        Sides ways = ways_onward(maze, at.cell, at.heading);
        if (at.heading == NOWHERE || sides_count(ways) != 1)
            return (Stop){at, ways, false, bends};
        if (ways != at.heading) {
            if (ways == bend_key.direction &&
                bend_key.asked_ms <= at.arrived_ms + LATEST_BEND_KEY_MS)
                return (Stop){at, ways, true, bends};
            bends++;
        }
        at = step_from(at, race, (Intent){(Direction)ways, 0});
    }
    return (Stop){at};
}

/* Returns the doubt that a player with this habit would have pressed these keys. */
static int read_as(Habit habit, const Presses *presses, const Race *race, Turns *turns) {
    Arrival at = presses->from;
    int doubt = 0;
    for (size_t i = 0; i < presses->count; i++) {
        Intent key = presses->keys[i];
        /* A bend changes the heading, so its key differs from the key before. */
        bool may_bend = habit == AT_BENDS_TOO && key.direction != at.heading;
        Stop stop = follow_corridor(at, race, may_bend ? key : (Intent){0});
        if (!(stop.ways & key.direction)) {
            turns->last_lead = LEAD_FITS_NOWHERE;
            doubt += DOUBT_FITS_NOWHERE;
            continue;
        }
        turns->last_lead = lead_of(key, stop.at, race);
        doubt += turns->last_lead == LEAD_USUAL ? 0 : DOUBT_EARLY;
        doubt += habit == AT_BENDS_TOO ? stop.bends_passed * DOUBT_UNPRESSED_BEND : 0;
        if (stop.is_bend)
            key.asked_ms = 0; /* A racer does not wait at a bend. */
        else
            turns->turns[turns->count++] = (WaitingTurn){stop.at.cell, key.direction, i};
        at = step_from(stop.at, race, key);
    }
    return doubt;
}

Turns turns_read(const Presses *presses, const Race *race) {
    Turns at_junctions = {0}, at_bends_too = {0};
    int habit = presses->bends_habit + read_as(AT_JUNCTIONS, presses, race, &at_junctions) -
                read_as(AT_BENDS_TOO, presses, race, &at_bends_too);
    Turns *better = habit > 0 ? &at_bends_too : &at_junctions;
    better->bends_habit = clamp_int(habit, -FIRMEST_HABIT, FIRMEST_HABIT);
    return *better;
}
