/* Which leaderboard a run belongs on. Runs share one only if they are equally hard. */
#pragma once

#include "base/date.h"
#include "game/settings.h"
#include "maze/id.h"

typedef enum {
    BOARD_FIRST_SIGHT,
    BOARD_DAILY,
    BOARD_SET_SEED,
    BOARD_AVERAGE,
    BOARD_KINDS
} BoardKind;

typedef struct {
    const Mode *mode;
    BoardKind kind;
    char subject[MAZE_ID_MAX_LENGTH + 1]; /* a preset's name, a day, or a maze ID */
    uint32_t step_ms, fog, lag_allowance_ms;
    bool bots;
} Leaderboard;

/* A leaderboard as it is asked for, from a command line or the wire. What is left out is as in a
 * new room, except that the mode is solo. */
typedef struct {
    const char *mode;
    const char *preset;
    const char *id;
    const char *day; /* YYYY-MM-DD, or "today" */
    Optional step_ms, fog, lag_allowance_ms;
    bool bots;
    Optional average; /* with `preset` */
} BoardOptions;

bool leaderboard_choose(Leaderboard *board, const BoardOptions *options, Date now,
                        Problem *problem);

/* The options point into `board`. */
BoardOptions leaderboard_describe(const Leaderboard *board);

/* Returns the people's board of single runs. `spec` is the game's maze, drawn at `now`. */
Leaderboard leaderboard_of_game(const Settings *settings, const MazeSpec *spec, Date now);

/* Returns the set seed board for one maze, under the same rules as `board`. */
Leaderboard leaderboard_for_maze(Leaderboard board, const char *maze_id);

/* Whether the pace, fog and lag allowance are those of a new room. */
bool leaderboard_has_usual_rules(const Leaderboard *board);

typedef struct {
    char text[160];
} BoardText;

/* Equal boards have equal keys. A stored key is read by every later release. */
BoardText leaderboard_key(const Leaderboard *board);
bool leaderboard_from_key(Leaderboard *board, const char *key);

/* These give "First sight: normal" and "solo, pace 80 ms, no fog, allowance 400 ms". */
BoardText board_title(const BoardOptions *board);
BoardText board_rules(const BoardOptions *board);
