/* One game from go to its end: a function of its inputs, with no clock of its own. */
#pragma once

#include "base/problem.h"
#include "game/quest/quest.h"
#include "game/trial.h"

typedef struct Game Game;

/* How much of a game someone may be told. */
typedef enum {
    SIGHT_NONE,
    SIGHT_NEARBY,
    SIGHT_UNCOVERED /* what any racer has seen */,
    SIGHT_ALL
} Sight;

typedef enum {
    INPUT_STEP,
    INPUT_FORFEIT,
    INPUT_LEAVE,
    INPUT_LEVER,
    INPUT_FLARE,
    /* These come from no one racer. */
    INPUT_TIME_UP,
    INPUT_CANCEL,
    INPUT_PAUSE,
    INPUT_RESUME,
} InputKind;

typedef struct {
    InputKind kind;
    uint32_t elapsed_ms; /* which stands still in a pause */
    uint32_t racer;
    Step step;
    Colour open; /* for the lever */
} Input;

typedef enum { MODE_RACE, MODE_COOP, MODE_SOLO, MODE_COUNT } ModeId;

/* What differs from one kind of game to another. */
typedef struct {
    const char *name;
    ModeId id;
    uint32_t fewest_racers, most_racers;
    const char *size_in_words;
    bool has_roles;
    bool is_trial;              /* it has splits, and can be restarted on the same maze */
    bool pauses;                /* while a racer is reconnecting */
    uint32_t time_limit_factor; /* how many times longer than a race it may take */
    /* Fills a maze with its quest. NULL for a mode that has none. */
    bool (*make_quest)(Quest *quest, const Maze *maze, const char *seed, Problem *problem);
    /* Takes one racer's input. */
    Verdict (*apply)(Game *game, const Input *input);
    /* `racer` is NO_RACER for a spectator. */
    Sight (*sight)(const Game *game, uint32_t racer);
} Mode;

extern const Mode MODES[MODE_COUNT];

/* NULL, with the valid choices, for an unknown name. */
const Mode *mode_named(const char *name, Problem *problem);

/* How far a pair has got in its quest. */
typedef struct {
    Place place;
    Turn last_turn;
    bool lever_moved; /* by the last pull, which may have asked for what was so */
    uint32_t captures;
    uint32_t flares_used;
    uint32_t lit_until_ms;
    uint8_t *trail; /* for each cell, the sides that the explorer has crossed */
} Journey;

struct Game {
    const Mode *mode;
    Rules rules;
    bool open_fog;      /* spectators see what a racer cannot */
    bool shared_fog;    /* spectators see what the racers have seen */
    bool show_explorer; /* to the navigator, all the time */
    bool stays_secret;  /* the end shows nobody more, as the maze can still be played */
    Maze maze;
    uint32_t par_ms;
    bool cancelled;
    bool paused, was_paused;
    uint32_t racer_count;
    Racer *racers;
    Quest quest;
    Journey journey;
    Trial trial;
};

/* Takes over `maze` and `quest`, which is zeroed in a race, and leaves both zeroed. Pair with
 * game_free, which also takes a zeroed game. */
void game_init(Game *game, const Mode *mode, const Rules *rules, Maze *maze, Quest *quest,
               uint32_t racer_count);
void game_free(Game *game);

/* The only way a game changes. */
Verdict game_apply(Game *game, const Input *input);

bool game_is_over(const Game *game);
bool game_has_finisher(const Game *game);

/* From 1, shared by equal times; 0 for a racer who has not finished. */
uint32_t game_place(const Game *game, uint32_t racer);

/* One for finishing, and one for each racer left behind or tied with. */
uint32_t game_points(const Game *game, uint32_t racer);
