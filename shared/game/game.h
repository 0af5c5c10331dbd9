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
    INPUT_ACT,
    /* These are for the whole game, and name no racer. */
    INPUT_TIME_UP,
    INPUT_CANCEL,
    INPUT_PAUSE,
    INPUT_RESUME,
} InputKind;

enum { ACTION_NUMBERS = 256 };

typedef struct {
    InputKind kind;
    uint32_t elapsed_ms; /* which stands still in a pause */
    uint32_t racer;
    Step step;
    Colour open;     /* for the lever */
    uint32_t action; /* below ACTION_NUMBERS; the mode says what it means */
} Input;

typedef enum { MODE_RACE, MODE_COOP, MODE_SOLO, MODE_RUINS, MODE_COUNT } ModeId;

/* What differs from one kind of game to another. */
typedef struct {
    const char *name;
    ModeId id;
    uint32_t fewest_racers, most_racers;
    uint32_t edition; /* the earliest edition of the wire that can show it */
    const char *size_in_words;
    bool has_roles;
    bool is_trial;              /* it has splits, and can be restarted on the same maze */
    bool pauses;                /* while a racer is reconnecting */
    bool has_levels;            /* Its presets are LEVEL_PRESETS, and a win leads to the next. */
    uint32_t time_limit_factor; /* multiplies a race's automatic time limit */
    /* Fills a maze with its quest, and may change the maze. NULL for a mode that has none. */
    bool (*make_quest)(Quest *quest, Maze *maze, const char *seed, Problem *problem);
    /* Takes one racer's input. */
    Verdict (*apply)(Game *game, const Input *input);
    /* `racer` is NO_RACER for a spectator. */
    Sight (*sight)(const Game *game, uint32_t racer);
} Mode;

extern const Mode MODES[MODE_COUNT];

/* Returns NULL for an unknown name, with a problem that lists the choices. */
const Mode *mode_named(const char *name, Problem *problem);

/* How far a pair has got in its quest. */
typedef struct {
    Place place;
    Turn last_turn;
    bool lever_moved; /* false if the last pull asked for gates that were open */
    uint32_t strikes; /* captures and wrong stones */
    bool has_dug, has_lured;
    uint32_t cleared; /* a bit for each of the first features that the explorer has removed */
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
    bool stays_secret;  /* the end reveals nothing, as the maze can still be played */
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

/* Brings the time limit forward to this long after the first finish. A replay records only the new
 * limit, so that stays above every stamp that has been accepted. */
void game_open_finish_window(Game *game, uint32_t window_ms);

bool game_is_over(const Game *game);
bool game_has_finisher(const Game *game);

/* Places count from 1, and equal times share one. A racer who has not finished gets 0. */
uint32_t game_place(const Game *game, uint32_t racer);

/* A finisher gets one point, and one more for each racer they beat or tied with. */
uint32_t game_points(const Game *game, uint32_t racer);
