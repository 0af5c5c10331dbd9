/* A season's league table, which adds up the places in several events. */
#pragma once

#include "event/standings.h"

#define SEASON_RULE                                                                             \
    "each closed event gives 25, 18, 15, 12, 10, 8, 6, 4 and 2 points by place, and 1 for any " \
    "lower place, to those who played in it; most points, then most wins"

typedef struct {
    const char *name; /* as it is spelt in the latest event */
    const char *key;
    uint32_t place; /* shared by those with the same points and wins */
    uint32_t points, wins, events;
    uint16_t places[MAX_SEASON_EVENTS]; /* in each event, or 0 */
} SeasonScore;

/* Start from zeroes, set `renames` and the map's salt, and pair with season_free. */
typedef struct {
    const Renames *renames;
    Pool pool;
    HashMap by_key;
    SeasonScore **scores;
    size_t count, capacity;
} Season;

uint32_t season_points(uint32_t place);

/* Counts an event's standings as the season's nth. The season points into the event. */
void season_add(Season *season, uint32_t nth, const Event *event, const Score *standings);

/* Finds a player by the key of any name that they have had. Returns NULL if they have no points. */
SeasonScore *season_find(const Season *season, const char *key);

/* Puts the best first, and gives the places. */
void season_rank(Season *season);

void season_free(Season *season);
