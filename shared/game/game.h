/* One game from go to its end: a function of its inputs, with no clock of its own. */
#pragma once

#include "base/problem.h"
#include "game/rules.h"

typedef struct Game Game;

/* How much of a game someone may be told. */
typedef enum { SIGHT_NONE, SIGHT_NEARBY, SIGHT_ALL } Sight;

/* What differs from one kind of game to another. */
typedef struct {
    const char *name;
    Verdict (*step)(Game *game, uint32_t racer, Step step, uint32_t elapsed_ms);
    Sight (*sight)(const Game *game, bool is_racer);
    /* From 1, shared by ties; 0 for no place. */
    uint32_t (*place)(const Game *game, uint32_t racer);
} Mode;

/* NULL, with the valid choices, for an unknown name. */
const Mode *mode_named(const char *name, Problem *problem);

struct Game {
    const Mode *mode;
    Rules rules;
    bool open_fog; /* spectators see through the fog */
    Maze maze;
    uint32_t par_ms;
    bool cancelled;
    uint32_t racer_count;
    Racer *racers;
};

typedef enum { INPUT_STEP, INPUT_FORFEIT, INPUT_LEAVE, INPUT_TIME_UP, INPUT_CANCEL } InputKind;

typedef struct {
    InputKind kind;
    uint32_t elapsed_ms;
    uint32_t racer; /* for a step, a forfeit or leaving */
    Step step;
} Input;

/* Takes over `maze`, and leaves it zeroed. Pair with game_free, which also takes a zeroed game. */
void game_init(Game *game, const Mode *mode, const Rules *rules, Maze *maze, uint32_t racer_count);
void game_free(Game *game);

/* The only way a game changes. */
Verdict game_apply(Game *game, const Input *input);

bool game_is_over(const Game *game);

/* One for finishing, and one for each racer left behind or tied with. */
uint32_t game_points(const Game *game, uint32_t racer);
