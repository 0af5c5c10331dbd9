/* A room's scores. Each is kept by name, so a player who quits and comes back still has theirs. */
#pragma once

#include "base/name.h"
#include "protocol/messages.h"

typedef struct {
    uint32_t player; /* the latest player to have had it */
    char *name;
    char letter[2];
    uint32_t colour;
    bool is_bot;
    Optional over_ssh;
    bool is_seated;
    uint32_t score;
    uint32_t wins;
} ScoreEntry;

/* All zeroes is an empty scoreboard. Only those who have raced have an entry. */
typedef struct {
    ScoreEntry *entries; /* the oldest first */
    size_t count;
    size_t capacity;
} Scoreboard;

/* Returns zeroes for a player who has no entry. */
ScoreEntry scoreboard_get(const Scoreboard *board, uint32_t player);

/* Gives a player who takes a seat any entry that was left under their name. */
void scoreboard_seat(Scoreboard *board, uint32_t player, const char *name);
void scoreboard_unseat(Scoreboard *board, uint32_t player);

/* Call at go for each racer. It makes their entry, and notes how they are shown. */
void scoreboard_enter(Scoreboard *board, const Badge *badge);

/* Adds a game's points, and returns the racer's wins. It finds a racer who has come back as a new
 * player by their name. */
uint32_t scoreboard_add(Scoreboard *board, const Badge *badge, uint32_t points, bool has_won);

/* Lists up to MAX_RACERS, by wins and then by score. Equals share a place. The rows point into the
 * board. */
uint32_t scoreboard_rank(const Scoreboard *board, ScoreRow *rows);

/* Leaves an empty scoreboard. */
void scoreboard_clear(Scoreboard *board);
